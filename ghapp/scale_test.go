//go:build unix

package ghapp_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"runtime/pprof"
	"strings"
	"syscall"
	"testing"
	"time"

	"gitgm/ghapp/ghapptest"
)

// generated is a Go file of functions that are like no others.
func generated(pkg string, seed, functions int) string {
	random := rand.New(rand.NewPCG(uint64(seed), 1))
	word := func() string {
		letters := make([]byte, 7)
		for i := range letters {
			letters[i] = 'a' + byte(random.IntN(26))
		}
		return string(letters)
	}
	statements := []string{
		"n = %s.%s(n, %d)", "if %s(n) > %s+%d {\n\t\treturn n\n\t}", "for _, v := range %s {\n\t\tn += v.%s * %d\n\t}",
		"%s[%q] = n - %d", "defer %s.%s(%d)", "switch %s {\n\tcase %s:\n\t\tn %%= %d\n\t}", "%s <- %s{n, %d}",
	}
	var file strings.Builder
	fmt.Fprintf(&file, "package %s\n", pkg)
	for range functions {
		fmt.Fprintf(&file, "\nfunc %s(n int) int {\n", word())
		for range 8 {
			fmt.Fprintf(&file, "\t"+statements[random.IntN(len(statements))]+"\n", word(), word(), random.IntN(1000))
		}
		file.WriteString("\treturn n\n}\n")
	}
	return file.String()
}

// cpuTime is that of this process and its finished children, and so includes the stand-in's.
func cpuTime() (total time.Duration) {
	for _, who := range []int{syscall.RUSAGE_SELF, syscall.RUSAGE_CHILDREN} {
		var usage syscall.Rusage
		_ = syscall.Getrusage(who, &usage)
		total += time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
	}
	return total
}

// busySite has 600 files of Go. Each pull request but the 17th adds a
// file and extends another, and every tenth conflicts with its neighbour.
func busySite(b *testing.B, pulls int) (s *site, push func(number int) ghapptest.Delivery) {
	var files []string
	for i := range 600 {
		files = append(files, fmt.Sprintf("p%d/f%d.go", i/10, i), generated(fmt.Sprint("p", i/10), i, 5))
	}
	s = newSite(b, files...)
	change := func(number, round int) []string {
		if number == 17 {
			return []string{"README.md", fmt.Sprintln(round)}
		}
		pkg := fmt.Sprint("p", number/10)
		files := []string{
			fmt.Sprintf("%s/f%d.go", pkg, number), generated(pkg, number, 6),
			fmt.Sprintf("%s/new_%dx.go", pkg, number), generated(pkg, 1000*(round+1)+number, 3),
		}
		if number%10 < 2 {
			files = append(files, pkg+"/notes.txt", fmt.Sprintln(number))
		}
		return files
	}
	var commits [][]string
	for i := range pulls {
		commits = append(commits, change(i+1, 0))
	}
	for i, head := range s.CommitEach(commits) {
		s.Open(ghapptest.Pull{Branch: fmt.Sprint("work", i+1), Head: head})
	}
	s.Git("pack-refs", "--all")
	round := 0
	return s, func(number int) ghapptest.Delivery {
		round++
		return s.Push(number, s.CommitEach([][]string{change(number, round)})[0])
	}
}

// BenchmarkPush pushes a line of text, code, and code that conflicts with another pull request's.
// It takes turns between two repositories, so that a busy machine slows both alike.
func BenchmarkPush(b *testing.B) {
	sizes := [2]int{50, 500}
	var sites [2]*site
	var pushes [2]func(int) ghapptest.Delivery
	for i, pulls := range sizes {
		sites[i], pushes[i] = busySite(b, pulls)
		sites[i].deliver(pushes[i](11), pushes[i](15), pushes[i](17))
	}
	for _, c := range []struct {
		name, notGreen string
		number         int
	}{{"text", "", 17}, {"code", "", 15}, {"conflict", "overlap=neutral", 11}} {
		b.Run(c.name, func(b *testing.B) {
			var cpu, wall [2]time.Duration
			var calls [2]int
			for b.Loop() {
				for i, s := range sites {
					delivery := pushes[i](c.number)
					cpuBefore := cpuTime()
					start := time.Now()
					pprof.Do(b.Context(), pprof.Labels("pulls", fmt.Sprint(sizes[i])), func(context.Context) {
						if err := s.try(delivery); err != nil {
							b.Fatal(err)
						}
					})
					cpu[i] += cpuTime() - cpuBefore
					wall[i] += time.Since(start)
					calls[i] += len(s.github.Calls())
					s.want(c.number, c.notGreen)
				}
			}
			for i, pulls := range sizes {
				b.ReportMetric(cpu[i].Seconds()*1000/float64(b.N), fmt.Sprint("cpu-ms@", pulls))
				b.ReportMetric(wall[i].Seconds()*1000/float64(b.N), fmt.Sprint("wall-ms@", pulls))
				b.ReportMetric(float64(calls[i])/float64(b.N), fmt.Sprint("calls@", pulls))
			}
			b.ReportMetric(float64(cpu[1])/float64(cpu[0]), "cpu-ratio")
		})
	}
}

// BenchmarkInstall checks all of 500 pull requests, from no mirror.
func BenchmarkInstall(b *testing.B) {
	for b.Loop() {
		s, _ := busySite(b, 500)
		before := cpuTime()
		s.deliver(s.Installed())
		b.ReportMetric((cpuTime() - before).Seconds(), "cpu-s")
		s.want(491, "overlap=neutral")
	}
}
