//go:build linux

package main

import (
	"flag"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
	"testing"

	"gitgm/gitops/gittest"
)

var crowdRounds = flag.Int("crowd-rounds", 1, "how many rounds of commands each of the 32 processes runs during git gc")

// TestCrowdDuringGC has one process save work and another record and check, in each of 16 worktrees, while git gc runs again and again.
func TestCrowdDuringGC(t *testing.T) {
	t.Parallel()
	v := newVictim(t)
	lanes := map[string]gittest.Repo{}
	for i := range 16 {
		name := fmt.Sprint("w", i)
		lanes[name] = v.main.AddWorktree(name)
	}
	var commands atomic.Int64
	run := func(lane gittest.Repo, args ...string) {
		commands.Add(1)
		v.wantWhole(lane, args...)
	}
	markOf := func(name string, round int) string { return fmt.Sprint(name, "-", round) }
	var crowd, collector sync.WaitGroup
	for name, lane := range lanes {
		crowd.Go(func() {
			for round := range *crowdRounds {
				lane.Write(markOf(name, round), markOf(name, round))
				run(lane, "checkpoint")
			}
		})
		crowd.Go(func() {
			for round := range *crowdRounds {
				run(lane, "allow", "overlap/file", "sum.go", "--why", markOf(name, round))
				run(lane, "check")
			}
		})
	}
	var over atomic.Bool
	collections := 0
	collector.Go(func() {
		for !over.Load() {
			// Git gives up on a ref that is being written, so not every run succeeds.
			if _, err := v.main.Try("gc", "--quiet"); err == nil {
				collections++
			}
		}
	})
	crowd.Wait()
	over.Store(true)
	collector.Wait()

	v.main.Git("gc", "--quiet", "--prune=now")
	v.audit()
	for name := range lanes {
		for round := range *crowdRounds {
			mark := markOf(name, round)
			if !holds(v.origin, name, mark) || !slices.ContainsFunc(v.events, func(e loggedEvent) bool { return e.Why == mark }) {
				t.Errorf("the file or the waiver %s is lost", mark)
			}
		}
		if upstream, _ := v.main.Try("rev-parse", "--abbrev-ref", name+"@{upstream}"); upstream != "origin/"+name {
			t.Errorf("the upstream of %s: %s", name, upstream)
		}
	}
	if want := 2 * len(lanes) * *crowdRounds; len(v.events) != want || len(v.locks()) > 0 || collections == 0 {
		t.Errorf("%d events of %d after %d collections, and the locks %v", len(v.events), want, collections, v.locks())
	}
	v.checkInWorkingOrder()
	t.Logf("%d commands during %d runs of git gc", commands.Load(), collections)
}
