//go:build linux

package main

import (
	"flag"
	"hash/crc32"
	"math/rand/v2"
	"sync/atomic"
	"syscall"
	"testing"
	"time"
)

var (
	faultKills = flag.Int("kills", 48, "how many kills to share among the writing commands")
	faultSeed  = flag.Uint64("fault-seed", 1, "the seed of the tests of faults and caches")
)

// seeded returns a source of its own for each test.
func seeded(t testing.TB) *rand.Rand {
	return rand.New(rand.NewPCG(*faultSeed, uint64(crc32.ChecksumIEEE([]byte(t.Name())))))
}

// TestKilledCommands kills each writing command at random moments: by turns alone, and with every process of its group.
func TestKilledCommands(t *testing.T) {
	t.Parallel()
	var kills, leftLocks, steps atomic.Int64
	t.Cleanup(func() {
		t.Logf("%d kills; %d left a lock file of git's; %d next steps were taken", kills.Load(), leftLocks.Load(), steps.Load())
	})
	for name, prepare := range writes {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			v := newVictim(t)
			random := seeded(t)
			// A moment is a share of the command's last whole run, so that it is as random on a slow machine as on a fast one.
			var span time.Duration
			for killed := 0; killed*len(writes) < *faultKills; {
				w := prepare(v, v.mark())
				group := killed%2 == 1
				locksBefore := len(v.locks())
				code, output, took := v.kill(w, time.Duration(random.Float64()*float64(span)), group)
				if code >= 0 {
					span = took
				} else {
					killed++
					kills.Add(1)
				}
				if locks := v.locks(); len(locks) > locksBefore {
					leftLocks.Add(1)
					if !group {
						t.Fatalf("git outlived the command, and yet left %v", locks)
					}
				}
				steps.Add(int64(v.recoverFrom(w, code, output)))
			}
			w := prepare(v, v.mark())
			output, _ := v.succeed(w.input, w.args...)
			v.recoverFrom(w, 0, output)
			v.checkInWorkingOrder()
		})
	}
}

// kill runs a write, and kills it unless it ends first. With no delay it is left alone.
func (v *victim) kill(w write, delay time.Duration, group bool) (code int, output string, took time.Duration) {
	run := v.start(v.lane, w.input, w.args...)
	began := time.Now()
	if delay > 0 {
		defer time.AfterFunc(delay, func() {
			if group {
				_ = syscall.Kill(-run.Process.Pid, syscall.SIGKILL)
			} else {
				_ = run.Process.Kill()
			}
		}).Stop()
	}
	code, output = run.end()
	return code, output, time.Since(began)
}
