package main

import (
	"bytes"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"gitgm/gitops/gittest"
)

var benchBranches = flag.Int("bench-branches", 500, "how many branches BenchmarkAudit makes")

// manyBranches makes agent branches that each edit three of four times as many files, and add a function.
func manyBranches(b *testing.B, count int) gittest.Repo {
	repo := gittest.New(b)
	random := rand.New(rand.NewPCG(1, 1))
	var stream bytes.Buffer
	commit := func(branch string) {
		fmt.Fprintf(&stream, "commit refs/heads/%s\ncommitter Test <test@example.com> now\ndata 0\n", branch)
	}
	file := func(path, content string) {
		fmt.Fprintf(&stream, "M 644 inline %s\ndata %d\n%s\n", path, len(content), content)
	}
	settings := func(number, edited, value int) {
		var text strings.Builder
		for line := range 30 {
			fmt.Fprintf(&text, "var setting%d_%d = %d\n", number, line, map[bool]int{true: value}[line == edited])
		}
		file(fmt.Sprintf("pkg%d/file%d.go", number/20, number), "package pkg\n\n"+text.String())
	}
	commit("main")
	for number := range 4 * count {
		settings(number, 0, 0)
	}
	for i := range count {
		commit(fmt.Sprint("agent/task", i))
		stream.WriteString("from refs/heads/main\n")
		for range 3 {
			settings(random.IntN(4*count), random.IntN(30), i+1)
		}
		file(fmt.Sprintf("tasks/task%d.go", i), fmt.Sprintf("package tasks\n\nfunc task%d(n int) int {\n\treturn n*%[1]d + step%[1]d(n)\n}\n", i))
	}
	load := exec.Command("git", "fast-import", "--quiet", "--date-format=now")
	load.Dir = repo.Dir
	load.Stdin = &stream
	must(b, load.Run())
	repo.Git("reset", "-q", "--hard")
	return repo
}

// BenchmarkAudit sets a first and a second audit beside git merge-tree on every pair, which it times on a sample.
func BenchmarkAudit(b *testing.B) {
	count := *benchBranches
	repo := manyBranches(b, count)
	seconds := func(run func()) float64 {
		start := time.Now()
		run()
		return time.Since(start).Seconds()
	}
	const sample = 200
	for b.Loop() {
		allPairs := seconds(func() {
			for i := range sample {
				_, _ = repo.Try("merge-tree", "--write-tree", fmt.Sprint("agent/task", i%count), fmt.Sprint("agent/task", (7*i+1)%count))
			}
		}) / sample * float64(count*(count-1)/2)
		must(b, os.RemoveAll(filepath.Join(repo.Dir, ".git", "gm")))
		first := seconds(func() { gm(b, repo, "audit") })
		b.ReportMetric(0, "ns/op")
		b.ReportMetric(first, "first-s")
		b.ReportMetric(seconds(func() { gm(b, repo, "audit") }), "second-s")
		b.ReportMetric(allPairs, "all-pairs-s")
		b.ReportMetric(allPairs/first, "x-faster")
	}
}
