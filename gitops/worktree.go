package gitops

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"gitgm/gitops/internal/gitdir"
)

// Operation is a git command that stopped half way.
type Operation string

// The operations, named as the commands that continue them.
const (
	Merging       Operation = "merge"
	Rebasing      Operation = "rebase"
	CherryPicking Operation = "cherry-pick"
	Reverting     Operation = "revert"
	Applying      Operation = "am"
)

// Worktree is one checkout of the repository.
type Worktree struct {
	Path   string
	GitDir string
	Head   OID    // empty on an unborn branch
	Branch string // empty when detached; a rebase or a bisection keeps it
	// Operation is what is half done here, if anything.
	Operation Operation
	// Incoming is the commit that a half-done merge brings in.
	Incoming OID
	// Squashing is set between "git merge --squash" and its commit.
	Squashing bool
}

// IsGone reports whether the worktree was removed after it was listed.
func (w Worktree) IsGone() bool {
	if w.Path == "" {
		return false
	}
	_, err := os.Lstat(filepath.Join(w.Path, ".git"))
	return errors.Is(err, fs.ErrNotExist)
}

// IsCheckedOut reports whether git has written the worktree's files. It has not while "git worktree add" is at work, or after that was killed.
func (w Worktree) IsCheckedOut() bool { return w.GitDir != "" && gitdir.Has(w.GitDir, "index") }

// lastMoved is when the worktree was made, or last changed its branch.
func (w Worktree) lastMoved() time.Time {
	info, err := os.Stat(filepath.Join(w.GitDir, "HEAD"))
	if err != nil {
		return time.Time{}
	}
	return info.ModTime()
}

// Worktrees is a listing of worktrees, the main one first.
type Worktrees []Worktree

// Has reports whether a folder is the root of one.
func (all Worktrees) Has(folder string) bool {
	return slices.ContainsFunc(all, func(w Worktree) bool { return w.Path == folder })
}

// On returns the first that is on a branch.
func (all Worktrees) On(branch string) (Worktree, bool) {
	i := slices.IndexFunc(all, func(w Worktree) bool { return w.Branch == branch })
	if i < 0 {
		return Worktree{}, false
	}
	return all[i], true
}

// MainCheckout is the folder of the main worktree, which has the user's own files such as .env. In a bare repository it is this worktree's.
func (r *Repo) MainCheckout() string {
	all, _ := r.Worktrees() // with none, this one serves
	if len(all) > 0 && all[0].GitDir == r.CommonDir && all[0].Path != "" {
		return all[0].Path
	}
	return r.Root
}
