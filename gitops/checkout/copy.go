package checkout

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"gitgm/gitops"
	"gitgm/gitops/store"
	"gitgm/gitops/uncommitted"
)

const (
	copyInfix = ".gm-copy-"
	// copyLock lies in a copy's git folder, and is held while the copy is in use.
	copyLock = "gm-copy.lock"
)

// CopyRequest says what a copy of a worktree lacks.
type CopyRequest struct {
	Worktree gitops.Worktree
	// Without are left out, or for a tracked file put back as it was committed.
	Without []uncommitted.Entry
	// Shared picks the folders, such as installed dependencies, whose files are linked and not copied.
	Shared func(dir string) bool
	// Relocated picks the files in those in which a tool notes where the worktree is.
	Relocated func(name string) bool
}

// Copy is a folder in which git works as in the worktree that it was made from. Git does not list it, so it is no lane.
type Copy struct {
	Path   string
	unlock func()
	// original matches the worktree's path, and what follows it.
	original *regexp.Regexp
}

// Relocate points the worktree's paths in a text to the copy.
func (c *Copy) Relocate(text string) string {
	return c.original.ReplaceAllString(text, strings.ReplaceAll(c.Path, "$", "$$")+"$1")
}

// MakeCopy makes a Copy beside the worktree, so that paths to its neighbours hold. Files keep their times, so builds stay warm.
func MakeCopy(r *gitops.Repo, req CopyRequest) (*Copy, error) {
	worktrees, err := r.Worktrees()
	if err != nil {
		return nil, err
	}
	made, err := newCopy(req.Worktree.Path)
	if err != nil {
		return nil, err
	}
	made.original = regexp.MustCompile(regexp.QuoteMeta(strings.ToValidUTF8(req.Worktree.Path, "\uFFFD")) + `([^\w.-]|$)`)
	c := copier{repo: r, CopyRequest: req, to: made, worktrees: worktrees, without: map[string]bool{}}
	for _, entry := range req.Without {
		c.without[entry.Path] = true
	}
	if err := c.all(); err != nil {
		made.Remove()
		return nil, err
	}
	return made, nil
}

func newCopy(worktree string) (*Copy, error) {
	prefix := filepath.Base(worktree) + copyInfix
	var failure error
	for _, parent := range copyParents(worktree) {
		dir, err := os.MkdirTemp(parent, prefix)
		if err != nil {
			failure = err
			continue
		}
		unlock, err := lockOf(dir).Wait(context.Background(), time.Minute)
		if err != nil {
			return nil, errors.Join(err, os.RemoveAll(dir))
		}
		return &Copy{Path: dir, unlock: unlock}, nil
	}
	return nil, failure
}

// lockOf names the lock that a copy's maker holds for as long as it uses the copy.
func lockOf(dir string) store.LockFile { return store.LockFile(filepath.Join(dir, ".git", copyLock)) }

// copyParents are the places for a copy. In a container the worktree's parent often cannot be written.
func copyParents(worktree string) []string { return []string{filepath.Dir(worktree), os.TempDir()} }

// RemoveAbandonedCopies removes the worktree's copies that a kill left.
func RemoveAbandonedCopies(w gitops.Worktree) {
	for _, parent := range copyParents(w.Path) {
		removeAbandoned(parent, filepath.Base(w.Path)+copyInfix)
	}
}

func removeAbandoned(parent, prefix string) {
	entries, _ := os.ReadDir(parent) // no copy was made where we cannot list
	for _, entry := range entries {
		if !entry.IsDir() || !strings.HasPrefix(entry.Name(), prefix) {
			continue
		}
		dir := filepath.Join(parent, entry.Name())
		// Without the lock file it is not ours.
		if unlock, err := lockOf(dir).TryExisting(); err == nil {
			left := Copy{Path: dir, unlock: unlock}
			left.Remove()
		}
	}
}

// Remove deletes the copy. Its git folder goes last, so the next copy takes away what a kill or a failure leaves.
func (c *Copy) Remove() {
	entries, _ := os.ReadDir(c.Path) // the last removal meets the same failure
	var failure error
	for _, entry := range entries {
		if entry.Name() != ".git" {
			failure = errors.Join(failure, os.RemoveAll(filepath.Join(c.Path, entry.Name())))
		}
	}
	c.unlock()
	if failure == nil {
		_ = os.RemoveAll(c.Path)
	}
}
