package gitops

import (
	"context"
	"errors"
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
func (r *Repo) Lock(name string) (unlock func(), err error) {
	if err := os.MkdirAll(r.StateDir(), 0o777); err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(r.ctx, lockPatience)
	defer cancel()
	lock := flock.New(filepath.Join(r.StateDir(), name+".lock"), flock.SetPermissions(0o666))
	if _, err := lock.TryLockContext(ctx, lockPoll); errors.Is(err, context.DeadlineExceeded) {
		return nil, fmt.Errorf("another git gm still holds %s: let it end, or stop it", lock.Path())
	} else if err != nil {
		return nil, err
	}
	return func() { _ = lock.Unlock() }, nil
}
