//go:build linux

package main

import (
	"os"
	"testing"
	"time"
)

// TestLeftLocks plants each lock file that a killed git can leave, since a random kill seldom hits the instant that it is held.
func TestLeftLocks(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		lock, command string
		// steps is 0 where git gm removes the lock by itself, or does without it.
		steps int
	}{
		{"refs/notes/gm", "allow", 0},
		{"refs/notes/gm", "sync", 0},
		{"refs/gm/remotes/origin/notes-gm", "sync", 0},
		{"config", "allow", 1},
		{"config", "checkpoint", 1},
		{"worktrees/lane/index", "checkpoint", 1},
		{"worktrees/lane/HEAD", "checkpoint", 1},
		{"refs/heads/lane", "checkpoint", 1},
		{"refs/remotes/origin/lane", "checkpoint", 1},
		{"refs/heads/agent/m1x", "start --worktree", 1},
	} {
		t.Run(c.command+" "+c.lock, func(t *testing.T) {
			t.Parallel()
			v := newVictim(t)
			w := writes[c.command](v, v.mark())
			v.main.Write(".git/"+c.lock+".lock", "")
			must(t, os.Chtimes(v.gitFile(c.lock+".lock"), time.Time{}, time.Now().Add(-time.Minute)))
			output, steps := v.succeed(w.input, w.args...)
			v.audit()
			if steps != c.steps || !w.done() || len(v.locks()) > 0 {
				t.Errorf("after %d next steps, done is %t and %v is left:\n%s", steps, w.done(), v.locks(), output)
			}
		})
	}
}
