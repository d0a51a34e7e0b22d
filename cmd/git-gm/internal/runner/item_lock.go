package runner

import (
	"errors"
	"path/filepath"

	"gitgm/cmd/git-gm/internal/runner/attempts"
	"gitgm/gitops/store"
)

// tryLock locks an item, or a goal, against other runs in this clone. It returns nil if one has it.
// Claims keep out the runs in other clones.
func (r *run) tryLock(id string) (unlock func(), err error) {
	file := filepath.Join(r.repo.Store.StateDir(), attempts.ItemFolder(labelOf(r.planName, id)), "runner.lock")
	unlock, err = store.LockFile(file).Try()
	if errors.Is(err, store.ErrLocked) {
		return nil, nil
	}
	return unlock, err
}

// isLocked reports whether any run in this clone is at work on an item.
func (r *run) isLocked(id string) bool {
	unlock, err := r.tryLock(id)
	if unlock != nil {
		unlock()
	}
	return unlock == nil && err == nil
}
