package store

import (
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
)

const lockTimeout = 2 * time.Minute

// Lock waits for the named lock, which all worktrees share. The system frees it when its holder dies.
func (s Store) Lock(name string) (unlock func(), err error) {
	return s.LockWithin(name, lockTimeout)
}

// LockWithin is Lock that waits no longer than timeout.
func (s Store) LockWithin(name string, timeout time.Duration) (unlock func(), err error) {
	if err := os.MkdirAll(s.StateDir(), 0o777); err != nil {
		return nil, err
	}
	lock := flock.New(filepath.Join(s.StateDir(), name+".lock"), flock.SetPermissions(0o666))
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
	case <-s.ctx.Done():
		err = s.ctx.Err()
	case <-time.After(timeout):
		err = fmt.Errorf("another git gm still holds %s: let it end, or stop it", lock.Path())
	}
	if err != nil {
		return nil, err
	}
	return func() { _ = lock.Unlock() }, nil
}
