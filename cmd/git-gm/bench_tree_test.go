package main

import (
	"flag"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"gitgm/gitops/gittest"
)

var benchDir = flag.String("bench-dir", filepath.Join(os.TempDir(), "git-gm-bench"), "where the benchmarks keep their repositories between runs")

// busyPackages are where the worktrees work, one in each.
var busyPackages = []string{"bufio", "bytes", "flag", "fmt", "regexp", "sort", "strings", "time"}

// goTree is a repository of Go's src tree with busy worktrees. Each has a
// commit, a staged function, unstaged edits and an untracked file, and the
// first two share a file.
type goTree struct {
	main   gittest.Repo
	lanes  []gittest.Repo
	copies int
}

// busyGoTree makes the repository, or finds it from an earlier run. Benchmarks must leave it as it was.
func busyGoTree(b *testing.B, copies int) goTree {
	dir := filepath.Join(*benchDir, fmt.Sprint("x", copies))
	tree := goTree{main: gittest.At(b, filepath.Join(dir, "main")), copies: copies}
	for i := range busyPackages {
		tree.lanes = append(tree.lanes, gittest.At(b, filepath.Join(dir, fmt.Sprint("lane", i))))
	}
	ready := filepath.Join(dir, "ready")
	if _, err := os.Stat(ready); err == nil {
		return tree
	}
	must(b, os.RemoveAll(dir))
	source := goSource(b, ".")
	must(b, os.CopyFS(tree.main.Dir, source))
	tree.main.Git("init", "-q", "-b", "main")
	tree.main.Git("config", "gc.auto", "0")
	for i := 1; i < copies; i++ {
		copyDistinct(b, source, filepath.Join(tree.main.Dir, fmt.Sprint("copy", i)))
	}
	tree.main.Commit("Add Go's source")
	tree.main.Git("repack", "-adq")
	for i, pkg := range busyPackages {
		makeBusy(b, tree.main.AddWorktree(filepath.Base(tree.lanes[i].Dir)), pkg, i)
	}
	// Let git's own stat data settle, as it has in a worktree in use.
	time.Sleep(1100 * time.Millisecond)
	tree.statusEverywhere()
	must(b, os.WriteFile(ready, nil, 0o666))
	return tree
}

func goSource(b *testing.B, folder string) fs.FS {
	goroot, err := exec.Command("go", "env", "GOROOT").Output()
	must(b, err)
	return os.DirFS(filepath.Join(strings.TrimSpace(string(goroot)), "src", folder))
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

// statusEverywhere is the floor: git status in all worktrees at once.
func (g goTree) statusEverywhere() {
	var running sync.WaitGroup
	for _, worktree := range append(g.lanes, g.main) {
		running.Go(func() { worktree.Git("status") })
	}
	running.Wait()
}
