package gitops

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"gitgm/gitops/internal/git"
)

var ErrRefMoved = errors.New("another program keeps moving it")

func (r *Repo) SeenRef(name string) (OID, error) {
	refs, err := r.Refs()
	for _, ref := range refs {
		if ref.Name == name {
			return ref.ID, err
		}
	}
	if err == nil && r.hasRefFile(name) {
		return r.ReadRef(name)
	}
	return "", err
}

// hasRefFile finds a damaged ref, which git passes over as if there were none.
func (r *Repo) hasRefFile(name string) bool {
	info, err := os.Lstat(filepath.Join(r.CommonDir, filepath.FromSlash(name)))
	return err == nil && !info.IsDir()
}

func (r *Repo) ReadRef(name string) (OID, error) {
	existed := r.hasRefFile(name)
	// Git replaces such a file in one step, and it goes before a packed ref. Any other content is for git to read.
	if id := FirstLine(filepath.Join(r.CommonDir, filepath.FromSlash(name))); r.Objects.isObjectName(id) && strings.Trim(id, "0") != "" {
		return OID(id), nil
	}
	id, err := r.Git.Output(git.Args("rev-parse", "--verify", "--quiet", name))
	switch {
	case git.ExitedWith(err, 1) && existed:
		return "", fmt.Errorf("the file %s in git's folder names no commit", name)
	case git.ExitedWith(err, 1):
		return "", nil
	}
	return OID(id), err
}

// SwapOwnRef moves a ref that only git gm writes, and whose lock the caller holds.
func (r *Repo) SwapOwnRef(name string, from, to OID) error {
	var err error
	for range 3 {
		r.ClearAbandonedLock(name)
		err = r.Git.Write(git.Args("update-ref", name, string(to), string(from)))
		if err == nil {
			return nil
		}
		if now, unread := r.ReadRef(name); unread == nil && now != from {
			return ErrRefMoved
		}
	}
	return err
}

// ClearAbandonedLock waits for a live git to let go of a ref, and removes the lock file of a killed one.
func (r *Repo) ClearAbandonedLock(name string) {
	file := filepath.Join(r.CommonDir, filepath.FromSlash(name)+".lock")
	for began := time.Now(); ; time.Sleep(10 * git.Pause) {
		info, err := os.Lstat(file)
		if err != nil {
			return
		}
		if max(time.Since(info.ModTime()), time.Since(began)) > git.AbandonedAfter {
			_ = os.Remove(file)
			return
		}
	}
}
