package store

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
)

const lockTimeout = 2 * time.Minute

// ErrLocked is the cause of an error when someone else holds a lock.
var ErrLocked = errors.New("another git gm still holds")

// Lock waits for the named lock, which all worktrees share.
func (s Store) Lock(name string) (unlock func(), err error) {
	return s.LockWithin(name, lockTimeout)
}

// LockWithin is Lock that waits no longer than timeout.
func (s Store) LockWithin(name string, timeout time.Duration) (unlock func(), err error) {
	return LockFile(filepath.Join(s.StateDir(), name+".lock")).Wait(s.ctx, timeout)
}

// LockFile is the path of a lock between processes. The system frees a lock when its holder dies.
type LockFile string

// Wait takes the lock once it is free, and makes the file and its folder if need be. After the timeout it fails with ErrLocked.
func (l LockFile) Wait(ctx context.Context, timeout time.Duration) (unlock func(), err error) {
	unlock, err = l.Try()
	if !errors.Is(err, ErrLocked) {
		return unlock, err
	}
	// The system queues those who wait, where polling would take the holder's processor.
	lock := l.open(os.O_CREATE)
	locked := make(chan error)
	gaveUp := make(chan struct{})
	defer close(gaveUp)
	go func() {
		select {
		case locked <- lock.Lock():
		case <-gaveUp:
			release(lock)
		}
	}()
	select {
	case err = <-locked:
	case <-ctx.Done():
		err = ctx.Err()
	case <-time.After(timeout):
		err = l.errLocked()
	}
	if err != nil {
		return nil, err
	}
	return func() { release(lock) }, nil
}

// Try is Wait that does not wait.
func (l LockFile) Try() (unlock func(), err error) {
	if err := os.MkdirAll(filepath.Dir(string(l)), 0o777); err != nil {
		return nil, err
	}
	return l.try(l.open(os.O_CREATE))
}

// TryExisting is Try that makes nothing, and fails where there is no such file.
func (l LockFile) TryExisting() (unlock func(), err error) {
	return l.try(l.open(0))
}

// IsHeld reports whether someone holds the lock. It makes nothing, and two that ask at once do not see each other.
func (l LockFile) IsHeld() bool {
	lock := l.open(0)
	defer release(lock)
	free, err := lock.TryRLock()
	return err == nil && !free
}

func (l LockFile) try(lock *flock.Flock) (unlock func(), err error) {
	free, err := lock.TryLock()
	if err != nil {
		return nil, err
	}
	if !free {
		return nil, l.errLocked()
	}
	return func() { release(lock) }, nil
}

// open leaves the file's permissions to the umask, since several users may share a repository.
func (l LockFile) open(flag int) *flock.Flock {
	return flock.New(string(l), flock.SetFlag(flag|os.O_RDONLY), flock.SetPermissions(0o666))
}

func (l LockFile) errLocked() error {
	return fmt.Errorf("%w %s: let it end, or stop it", ErrLocked, l)
}

func release(lock *flock.Flock) {
	_ = lock.Unlock() // at worst it is held until this process ends
}
