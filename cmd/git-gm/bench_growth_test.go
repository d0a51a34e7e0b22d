package main

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"gitgm/gitops/gittest"
)

// growthRow is something that grows tenfold, and the commands that are measured before and after.
type growthRow struct {
	name     string
	from     int
	build    func(b *testing.B, count int) gittest.Repo
	commands [][]string
}

var growthRows = []growthRow{
	{"worktrees", 8, manyWorktrees, [][]string{{"check", "--staged"}, {"status"}}},
	{"branches", 50, workAmongBranches, [][]string{{"check", "--staged"}, {"status"}, {"audit"}}},
	{"events", 10_000, manyEvents, [][]string{{"check", "--staged"}, {"status"}, {"log"}}},
}

// manyWorktrees gives each busy worktree a package of its own, and returns the first.
func manyWorktrees(b *testing.B, count int) gittest.Repo {
	const packages = 80
	repo := gittest.New(b)
	must(b, os.CopyFS(repo.Dir, goSource(b, "net")))
	repo.Write("io/io.go", "package io\n")
	for i := range 4 * packages {
		repo.Write(fmt.Sprintf("part%d/file%d.go", i/4, i), fmt.Sprintf("package part%d\n", i/4))
	}
	repo.Commit("Start")
	for i := range count {
		makeBusy(b, repo.AddWorktree(fmt.Sprint("lane", i)), fmt.Sprint("part", i), i)
	}
	time.Sleep(time.Second) // so that git trusts its stat data
	return gittest.At(b, filepath.Join(filepath.Dir(repo.Dir), "lane0"))
}

func workAmongBranches(b *testing.B, count int) gittest.Repo {
	repo := manyBranches(b, count)
	repo.Git("switch", "-qc", "work")
	appendTo(b, filepath.Join(repo.Dir, "pkg0", "file0.go"), "\nfunc twice(n int) int { return 2 * n }\n")
	repo.Git("add", "-A")
	return repo
}

func manyEvents(b *testing.B, count int) gittest.Repo {
	repo := collidingRepo(b)
	importEvents(b, repo, count)
	repo.Write("a", "staged")
	repo.Git("add", "-A")
	return repo
}

// warmCost is the median of a few runs, after one that fills the caches.
func warmCost(b *testing.B, j job) (c cost) {
	j.run(b)
	_, c.mb = j.once(b)
	var times []float64
	for spent := time.Now(); len(times) < 3 || len(times) < 15 && time.Since(spent) < 3*time.Second; {
		times = append(times, milliseconds(func() { j.run(b) }))
	}
	c.ms = median(times)
	return c
}
