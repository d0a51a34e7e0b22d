package main

import (
	"flag"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"gitgm/gitops/gittest"
)

var (
	benchDir    = flag.String("bench-dir", filepath.Join(os.TempDir(), "git-gm-bench"), "where the benchmarks keep their repository between runs")
	benchCopies = flag.Int("bench-copies", 1, "how many copies of Go's source the benchmarks' repository holds")
)

const busyWorktrees = 8

// goTree is a repository of Go's src tree with busy worktrees. Each has a
// commit, a staged function, unstaged edits and an untracked file, and the
// first two share a file.
type goTree struct {
	main  gittest.Repo
	lanes []gittest.Repo
}

// busyGoTree makes the repository, or finds it from an earlier run. Benchmarks must leave it as it was.
func busyGoTree(b *testing.B) goTree {
	dir := filepath.Join(*benchDir, fmt.Sprint("x", *benchCopies))
	tree := goTree{main: gittest.At(b, filepath.Join(dir, "main"))}
	for i := range busyWorktrees {
		tree.lanes = append(tree.lanes, gittest.At(b, filepath.Join(dir, fmt.Sprint("lane", i))))
	}
	ready := filepath.Join(dir, "ready")
	if _, err := os.Stat(ready); err == nil {
		return tree
	}
	must(b, os.RemoveAll(dir))
	goroot, err := exec.Command("go", "env", "GOROOT").Output()
	must(b, err)
	source := os.DirFS(filepath.Join(strings.TrimSpace(string(goroot)), "src"))
	must(b, os.CopyFS(tree.main.Dir, source))
	tree.main.Git("init", "-q", "-b", "main")
	tree.main.Git("config", "gc.auto", "0")
	for i := 1; i < *benchCopies; i++ {
		copyDistinct(b, source, filepath.Join(tree.main.Dir, fmt.Sprint("copy", i)))
	}
	tree.main.Commit("Add Go's source")
	tree.main.Git("gc", "-q")
	for i, pkg := range []string{"bufio", "bytes", "flag", "fmt", "regexp", "sort", "strings", "time"} {
		makeBusy(b, tree.main.AddWorktree(filepath.Base(tree.lanes[i].Dir)), pkg, i)
	}
	// Let git's own stat data settle, as it has in a worktree in use.
	time.Sleep(1100 * time.Millisecond)
	tree.statusEverywhere()
	must(b, os.WriteFile(ready, nil, 0o666))
	return tree
}

// copyDistinct adds a line to each Go file, so that git and the index cannot share it with the original.
func copyDistinct(b *testing.B, source fs.FS, to string) {
	must(b, os.CopyFS(to, source))
	must(b, filepath.WalkDir(to, func(file string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && filepath.Ext(file) == ".go" {
			appendTo(b, file, "// "+filepath.Base(to)+"\n")
		}
		return err
	}))
}

func appendTo(b *testing.B, name, text string) {
	content, err := os.ReadFile(name)
	must(b, err)
	must(b, os.WriteFile(name, append(content, text...), 0o666))
}

func makeBusy(b *testing.B, lane gittest.Repo, pkg string, number int) {
	bodies := []string{
		"total := 0\n\tfor i, n := range in {\n\t\tif i%%%d == 0 {\n\t\t\ttotal += n * n\n\t\t}\n\t}\n\treturn total",
		"best := in[0]\n\tfor len(in) > %d {\n\t\tbest = max(best, in[0]-in[1])\n\t\tin = in[2:]\n\t}\n\treturn best",
		"seen := map[int]int{}\n\tfor _, n := range in {\n\t\tseen[n>>%d]++\n\t}\n\tdelete(seen, 0)\n\treturn len(seen)",
	}
	addFunction := func(kind int) {
		name := fmt.Sprintf("%s%s", pkg, []string{"Energy", "Drop", "Buckets"}[kind])
		body := fmt.Sprintf(bodies[kind], number+2)
		lane.Write(fmt.Sprintf("%s/%s.go", pkg, strings.ToLower(name)), fmt.Sprintf("package %s\n\nfunc %s(in []int) int {\n\t%s\n}\n", pkg, name, body))
	}
	files, err := filepath.Glob(filepath.Join(lane.Dir, pkg, "*.go"))
	must(b, err)
	appendTo(b, files[0], "\n// committed\n")
	addFunction(0)
	lane.Commit("Work on " + pkg)
	appendTo(b, files[1], "\n// staged\n")
	if number < 2 {
		appendTo(b, filepath.Join(lane.Dir, "io", "io.go"), "\n// shared\n")
	}
	addFunction(1)
	lane.Git("add", "-A")
	appendTo(b, files[2], "\n// unstaged\n")
	appendTo(b, files[3], "\n// unstaged\n")
	addFunction(2)
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// statusEverywhere is the floor: git status in all worktrees at once.
func (g goTree) statusEverywhere() {
	var running sync.WaitGroup
	for _, worktree := range append(g.lanes, g.main) {
		running.Go(func() { worktree.Git("status") })
	}
	running.Wait()
}

// besideFloor times work and its floor in turns, so that a busy machine slows both, and reports their medians.
func besideFloor(b *testing.B, floor, work func()) {
	timed := func(run func()) float64 {
		start := time.Now()
		run()
		return float64(time.Since(start).Microseconds()) / 1000
	}
	floor()
	work()
	var floors, works []float64
	for b.Loop() {
		floors, works = append(floors, timed(floor)), append(works, timed(work))
	}
	median := func(times []float64) float64 { return slices.Sorted(slices.Values(times))[len(times)/2] }
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(median(works), "ms")
	b.ReportMetric(median(floors), "floor-ms")
	b.ReportMetric(median(works)/median(floors), "x-floor")
}

func BenchmarkCheckStaged(b *testing.B) {
	tree := busyGoTree(b)
	besideFloor(b, tree.statusEverywhere, func() { gm(b, tree.lanes[0], "check", "--staged") })
}

// BenchmarkCheckStagedAfterEdits has every other worktree save a file before each check.
func BenchmarkCheckStagedAfterEdits(b *testing.B) {
	tree := busyGoTree(b)
	saves := 0
	save := func(text string) {
		for _, lane := range tree.lanes[1:] {
			lane.Write("errors/notes.txt", text)
		}
	}
	b.Cleanup(func() {
		for _, lane := range tree.lanes[1:] {
			must(b, os.Remove(filepath.Join(lane.Dir, "errors", "notes.txt")))
		}
	})
	floor := func() { saves++; save(fmt.Sprint(saves)); tree.statusEverywhere() }
	besideFloor(b, floor, func() { gm(b, tree.lanes[0], "check", "--staged") })
}

func BenchmarkStatus(b *testing.B) {
	tree := busyGoTree(b)
	besideFloor(b, tree.statusEverywhere, func() { gm(b, tree.lanes[0], "status") })
}
