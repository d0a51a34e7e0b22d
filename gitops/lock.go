package gitops

import (
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
)

const (
	lockPatience = 2 * time.Minute
	lockPoll     = 4 * time.Millisecond
)

// Lock waits for the named lock, which all worktrees share. The system frees it when its holder dies.
func (r *Repo) Lock(name string) (unlock func(), err error) { return r.LockWithin(name, lockPatience) }

// LockWithin is Lock that waits no longer than timeout.
func (r *Repo) LockWithin(name string, timeout time.Duration) (unlock func(), err error) {
	if err := os.MkdirAll(r.StateDir(), 0o777); err != nil {
		return nil, err
	}
	lock := flock.New(filepath.Join(r.StateDir(), name+".lock"), flock.SetPermissions(0o666))
	// The system queues those who wait, where polling would take the holder's processor.
	locked := make(chan error)
	gaveUp := make(chan struct{})
	defer close(gaveUp)
	go func() {
		select {
		case locked <- lock.Lock():
		case <-gaveUp:
			_ = lock.Unlock()
		}
	}()
	select {
	case err = <-locked:
	case <-r.ctx.Done():
		err = r.ctx.Err()
	case <-time.After(timeout):
		err = fmt.Errorf("another git gm still holds %s: let it end, or stop it", lock.Path())
	}
	if err != nil {
		return nil, err
	}
	return func() { _ = lock.Unlock() }, nil
}
