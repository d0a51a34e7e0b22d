//go:build unix

package ghapp_test

import (
	"fmt"
	"math/rand/v2"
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

// busySite has 600 files of Go. Each pull request adds a file and extends another, and every tenth conflicts with its neighbour.
func busySite(b *testing.B, pulls int) (s *site, push func(round int) ghapptest.Delivery) {
	var files []string
	for i := range 600 {
		files = append(files, fmt.Sprintf("p%d/f%d.go", i/10, i), generated(fmt.Sprint("p", i/10), i, 5))
	}
	s = newSite(b, files...)
	change := func(number, round int) []string {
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
	start := cpuTime()
	s.deliver(s.Installed())
	b.Logf("first sight of %d pull requests: %v of CPU", pulls, (cpuTime() - start).Round(time.Millisecond))
	s.want(11, "overlap=neutral")
	return s, func(round int) ghapptest.Delivery { return s.Push(11, s.CommitEach([][]string{change(11, round+1)})[0]) }
}

// BenchmarkPush takes turns between two repositories, so that a busy machine slows both alike.
func BenchmarkPush(b *testing.B) {
	type size struct {
		pulls, calls int
		site         *site
		push         func(int) ghapptest.Delivery
		cpu, wall    time.Duration
	}
	sizes := []*size{{pulls: 50}, {pulls: 500}}
	for _, z := range sizes {
		z.site, z.push = busySite(b, z.pulls)
	}
	for round := 0; b.Loop(); round++ {
		for _, z := range sizes {
			tasks := z.site.tasks(z.push(round))
			cpu, wall := cpuTime(), time.Now()
			if err := z.site.app.Process(b.Context(), tasks, z.site.memory); err != nil {
				b.Fatal(err)
			}
			z.cpu, z.wall, z.calls = z.cpu+cpuTime()-cpu, z.wall+time.Since(wall), z.calls+len(z.site.github.Calls())
			z.site.want(11, "overlap=neutral")
		}
	}
	for _, z := range sizes {
		b.ReportMetric(z.cpu.Seconds()*1000/float64(b.N), fmt.Sprintf("cpu-ms/push@%d", z.pulls))
		b.ReportMetric(z.wall.Seconds()*1000/float64(b.N), fmt.Sprintf("wall-ms/push@%d", z.pulls))
		b.ReportMetric(float64(z.calls)/float64(b.N), fmt.Sprintf("calls/push@%d", z.pulls))
	}
	b.ReportMetric(float64(sizes[1].cpu)/float64(sizes[0].cpu), "cpu-ratio")
}
