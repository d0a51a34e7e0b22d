package testbed

import (
	"errors"
	"os"
	"path"
	"path/filepath"
	"slices"
	"time"

	"gitgm/gates/saving"
	"gitgm/gitops"
	"gitgm/gitops/checkout"
	"gitgm/gitops/uncommitted"
)

// checkOut leaves the commit's files in the checkout, with the dependencies and build output of earlier runs, and nothing else.
func checkOut(repo *gitops.Repo, private *checkout.Private, commit gitops.OID) error {
	if private.IsEmpty() {
		return private.MoveTo(commit)
	}
	changes, errDiff := repo.DiffOnce(private.Head(), commit) // git may have pruned the last commit
	if hasLookalike(repo, private, changes) {
		time.Sleep(time.Until(time.Now().Truncate(time.Second).Add(time.Second + clockLag)))
	}
	if err := private.MoveTo(commit); err != nil {
		return err
	}
	files := saving.FilesOf(repo, private.Worktree(commit))
	findLeft := files.Uncommitted
	// Few builds delete the output of a source that is gone, and a test would pass or fail on it.
	if errDiff != nil || slices.ContainsFunc(changes, func(change gitops.Change) bool { return !change.New.Exists() }) {
		findLeft = files.WithOutput
	}
	left, err := findLeft()
	for _, entry := range left {
		if entry.Kind != uncommitted.ChangedFile && entry.Kind != uncommitted.SubmoduleCommits {
			err = errors.Join(err, removeWithEmptyFolders(private.Path, entry.Path))
		}
	}
	return err
}

// clockLag is how far the clock that stamps files may be behind.
const clockLag = 20 * time.Millisecond

// hasLookalike reports whether a file would change and keep its size and its time in whole seconds.
// Python's cache of bytecode, for one, goes by those two.
func hasLookalike(repo *gitops.Repo, private *checkout.Private, changes []gitops.Change) bool {
	now := time.Now().Add(-clockLag).Unix()
	return slices.ContainsFunc(changes, func(change gitops.Change) bool {
		info, err := os.Lstat(filepath.Join(private.Path, change.Path))
		if err != nil || info.ModTime().Unix() < now || !change.New.IsFile() {
			return false
		}
		size, err := repo.Objects.BlobSize(change.New.ID)
		return err == nil && size == info.Size()
	})
}

func removeWithEmptyFolders(root, name string) error {
	if err := os.RemoveAll(filepath.Join(root, name)); err != nil {
		return err
	}
	for dir := path.Dir(name); dir != "."; dir = path.Dir(dir) {
		_ = os.Remove(filepath.Join(root, dir)) // one that is not empty stays
	}
	return nil
}
