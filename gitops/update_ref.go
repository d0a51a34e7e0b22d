package gitops

import (
	"errors"
	"os"
	"time"

	"gitgm/gitops/internal/git"
)

// ErrRefMoved is a swap that was refused because the ref no longer stood where the caller saw it.
var ErrRefMoved = errors.New("another program keeps moving it")

// SwapOwnRef moves a ref from one commit to another, or with an empty from makes it.
// It is for a ref that only git gm writes, and whose lock the caller holds.
func (r *Repo) SwapOwnRef(name string, from, to OID) error {
	const tries = 3
	var err error
	for range tries {
		r.ClearAbandonedLock(name)
		err = r.Git.Write(git.Args("update-ref", name, string(to), string(from)))
		if err == nil {
			return nil
		}
		if r.hasMoved(name, from) {
			return ErrRefMoved
		}
	}
	return err
}

// hasMoved reports whether a ref is known to stand elsewhere than at from.
func (r *Repo) hasMoved(name string, from OID) bool {
	now, err := r.ReadRef(name)
	return err == nil && now != from
}

// ClearAbandonedLock waits for a live git to let go of a ref, and removes the lock file of a killed one.
func (r *Repo) ClearAbandonedLock(name string) {
	file := r.refFile(name) + ".lock"
	began := time.Now()
	for {
		info, err := os.Lstat(file)
		if err != nil {
			return
		}
		if max(time.Since(info.ModTime()), time.Since(began)) > git.AbandonedAfter {
			_ = os.Remove(file) // if it stays, the write that follows names it
			return
		}
		time.Sleep(git.LockPause)
	}
}
