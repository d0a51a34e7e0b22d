//go:build linux

package main

import (
	"flag"
	"fmt"
	"path/filepath"
	"sync"
	"sync/atomic"
	"testing"
)

var churnRounds = flag.Int("churn-rounds", 1, "how many rounds of commands run while worktrees come and go")

// TestWorktreesComeAndGo runs commands in one lane while plain git adds and removes other worktrees.
func TestWorktreesComeAndGo(t *testing.T) {
	t.Parallel()
	v := newVictim(t)
	var over atomic.Bool
	var came, went atomic.Int64
	var others sync.WaitGroup
	beside := t.TempDir()
	for other := range 3 {
		others.Go(func() {
			// These lose races too, and go on.
			for n := 0; n == 0 || !over.Load(); n++ {
				name := fmt.Sprint("passing-", other, "-", n)
				if _, err := v.main.Try("worktree", "add", "--quiet", "-b", name, filepath.Join(beside, name)); err == nil {
					came.Add(1)
				}
				if _, err := v.main.Try("worktree", "remove", filepath.Join(beside, name)); err == nil {
					went.Add(1)
				}
				_, _ = v.main.Try("branch", "--quiet", "-D", name)
			}
		})
	}
	// A quick command may fall between two changes, so a few more rounds are allowed.
	const wanted, spareRounds = 5, 4
	var sawOneCome, sawOneGo int
	sawEnough := func() bool { return min(sawOneCome, sawOneGo) >= wanted }
	for round := range *churnRounds + spareRounds {
		if round >= *churnRounds && sawEnough() {
			break
		}
		mark := v.mark()
		v.lane.Write(mark, mark)
		for _, args := range [][]string{
			{"status"}, {"check"}, {"checkpoint"}, {"scan", "parse", mark}, {"sync"}, {"audit", "--all"},
			{"plan", "add", "--files", "planned/" + mark, mark, "Build " + mark}, {"start", "--worktree", mark}, {"plan", "waves"},
		} {
			cameBefore := came.Load()
			wentBefore := went.Load()
			v.wantWhole(v.lane, args...)
			if came.Load() > cameBefore {
				sawOneCome++
			}
			if went.Load() > wentBefore {
				sawOneGo++
			}
		}
	}
	over.Store(true)
	others.Wait()
	v.audit()
	v.checkInWorkingOrder()
	if !sawEnough() {
		t.Errorf("a worktree came during %d commands, and one went during %d: want %d of each", sawOneCome, sawOneGo, wanted)
	}
}
