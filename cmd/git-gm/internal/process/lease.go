package process

import (
	"context"
	"os"
	"time"

	"gitgm/gitops/store"
)

// leaseTimeout is well over the time that the watchdog takes.
const leaseTimeout = 10 * time.Second

// Alive reports whether a process of the command with this lease still runs.
func Alive(lease string) bool {
	return store.LockFile(lease).IsHeld()
}

// Await waits for the processes that a dead program left behind, and removes their lease. It reports false if one is still there:
// a process that has left its group is out of the watchdog's reach.
func Await(ctx context.Context, lease string) bool {
	ctx, cancel := context.WithTimeout(ctx, leaseTimeout)
	defer cancel()
	for Alive(lease) {
		select {
		case <-ctx.Done():
			return false
		case <-time.After(20 * time.Millisecond):
		}
	}
	removeLease(lease)
	return true
}

func removeLease(lease string) {
	if lease != "" {
		_ = os.Remove(lease) // one that stays is not locked, and so means nothing
	}
}
