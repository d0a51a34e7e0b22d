package main

import (
	"encoding/json"
	"fmt"
	"strings"
	"sync"
	"testing"

	"gitgm/gitops/gittest"
)

func plannedRepo(t testing.TB) gittest.Repo {
	repo := gittest.New(t)
	repo.Write(".prd", `[{"id": "one", "subject": "One", "files": ["a"]}, {"id": "two", "subject": "Two", "files": ["a"]}]`)
	repo.Commit("Plan")
	return repo
}

// race runs a start in every place at once, and counts those that won.
func race(t *testing.T, places []gittest.Repo, args func(i int) []string) (won int) {
	outputs := make([]string, len(places))
	var starts sync.WaitGroup
	for i, place := range places {
		starts.Go(func() { outputs[i], _ = place.Try(append([]string{"gm", "start", "--format", "json"}, args(i)...)...) })
	}
	starts.Wait()
	for _, output := range outputs {
		var started struct {
			OK, Provisional bool
			Reason, Holder  string
		}
		switch err := json.Unmarshal([]byte(output), &started); {
		case err != nil, started.Provisional, started.Reason == "claimed" && started.Holder == "":
			t.Errorf("a start printed %s", output)
		case started.OK:
			won++
		}
	}
	return won
}

func TestOneOfRacingWorktreesWins(t *testing.T) {
	repo := plannedRepo(t)
	var places []gittest.Repo
	for i := range 4 {
		lane := repo.AddWorktree(fmt.Sprint("w", i))
		places = append(places, lane, lane)
	}
	// The two items change one file, so a claim of either shuts out both.
	if won := race(t, places, func(i int) []string { return []string{[]string{"one", "two"}[i/2%2]} }); won != 1 {
		t.Errorf("%d starts won", won)
	}
}

func TestOneOfRacingClonesWins(t *testing.T) {
	origin := gittest.New(t, "--bare")
	repo := plannedRepo(t)
	repo.Git("push", "-q", origin.Dir, "main")
	var clones []gittest.Repo
	for range 4 {
		clone := gittest.At(t, t.TempDir()+"/clone")
		repo.Git("clone", "-q", origin.Dir, clone.Dir)
		clone.Git("gm", "sync", "--auto")
		clones = append(clones, clone)
	}
	if won := race(t, clones, func(int) []string { return []string{"one", "--worktree"} }); won != 1 {
		t.Errorf("%d starts won", won)
	}
	worktrees := 0
	for _, clone := range clones {
		worktrees += strings.Count(clone.Git("worktree", "list"), "[agent/one]")
	}
	if worktrees != 1 {
		t.Errorf("%d worktrees were left", worktrees)
	}
}
