package drop_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"gitgm/cmd/git-gm/internal/drop"
	"gitgm/cmd/git-gm/internal/workflow"
	"gitgm/gates"
	"gitgm/gitops/gittest"
	"gitgm/gitops/lane"
)

const laneCount = 20

// BenchmarkSpent removes landed worktrees of Go's src tree, once with Spent and once with a loop of plain git.
func BenchmarkSpent(b *testing.B) {
	goroot, err := exec.Command("go", "env", "GOROOT").Output()
	if err != nil {
		b.Fatal(err)
	}
	repo := gittest.New(b)
	if err := os.CopyFS(repo.Dir, os.DirFS(filepath.Join(strings.TrimSpace(string(goroot)), "src"))); err != nil {
		b.Fatal(err)
	}
	repo.Git("config", "gc.auto", "0")
	repo.Commit("Add Go's source")
	var spent, plain time.Duration
	for b.Loop() {
		names, worktrees := landLanes(repo, fmt.Sprint("plain", plain))
		start := time.Now()
		for i, name := range names {
			repo.Git("worktree", "remove", worktrees[i].Dir)
			repo.Git("branch", "-d", name)
		}
		plain += time.Since(start)

		names, _ = landLanes(repo, fmt.Sprint("spent", spent))
		spent += timeSpent(b, repo, names)
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(spent.Seconds()/float64(b.N), "spent-s")
	b.ReportMetric(plain.Seconds()/float64(b.N), "plain-s")
}

// landLanes adds worktrees with a commit each, and merges them.
func landLanes(repo gittest.Repo, content string) (names []string, worktrees []gittest.Repo) {
	for i := range laneCount {
		name := fmt.Sprint("lane", i)
		worktree := repo.AddWorktree(name)
		worktree.Write(name+".txt", content)
		worktree.Commit("Work in " + name)
		repo.Git("merge", "-q", "--no-ff", "--no-edit", name)
		names = append(names, name)
		worktrees = append(worktrees, worktree)
	}
	// Let git's stat data settle, as it has in a worktree in use.
	time.Sleep(1100 * time.Millisecond)
	for _, worktree := range worktrees {
		worktree.Git("status")
	}
	return names, worktrees
}

func timeSpent(b *testing.B, repo gittest.Repo, names []string) time.Duration {
	start := time.Now()
	project, err := gates.Open(b.Context(), gates.Options{Dir: repo.Dir})
	if err != nil {
		b.Fatal(err)
	}
	defer project.Close()
	all, err := lane.List(project.Repo(), "")
	if err != nil {
		b.Fatal(err)
	}
	lanes, err := workflow.NamedLanes(all, names)
	if err != nil {
		b.Fatal(err)
	}
	result, err := drop.Spent(b.Context(), project, lanes, drop.SpentOptions{})
	if err != nil || len(result.Dropped) != len(names) {
		b.Fatalf("%+v, %v", result, err)
	}
	return time.Since(start)
}
