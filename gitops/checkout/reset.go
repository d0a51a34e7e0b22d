package checkout

import (
	"path"
	"path/filepath"

	"gitgm/gitops"
	"gitgm/gitops/internal/git"
)

// ResetKeep moves a worktree's branch and files to a commit. It fails where that would overwrite uncommitted work, unless git ignores that.
func ResetKeep(r *gitops.Repo, w gitops.Worktree, to gitops.OID) error {
	// Unlike checkout, reset takes a file that was only touched for a changed one. If this fails, so will the reset.
	_, _ = r.Git.Run(git.Command{Dir: w.Path, Finishes: true, Args: []string{"update-index", "-q", "--refresh"}})
	_, err := r.Git.Run(git.Command{Dir: w.Path, Finishes: true, Online: true, Args: []string{"reset", "--quiet", "--no-recurse-submodules", "--keep", string(to), "--"}})
	return err
}

// ResetHard moves a worktree to a commit, and throws away the changes to its tracked files.
func ResetHard(r *gitops.Repo, w gitops.Worktree, to gitops.OID) error {
	_, err := r.Git.Run(git.Command{Dir: w.Path, Finishes: true, Online: true, Args: []string{"reset", "--quiet", "--no-recurse-submodules", "--hard", string(to), "--"}})
	return err
}

// ResetAndClean is ResetHard that also deletes the untracked files which git does not ignore.
func ResetAndClean(r *gitops.Repo, w gitops.Worktree, to gitops.OID) error {
	if err := ResetHard(r, w, to); err != nil {
		return err
	}
	_, err := r.Git.Run(git.Command{Dir: w.Path, Args: []string{"clean", "--quiet", "--force", "-d"}})
	return err
}

// ClearLocks removes the lock files that a killed git left in a worktree. The caller has ended the processes that work there.
func ClearLocks(r *gitops.Repo, w gitops.Worktree) {
	folder, _ := filepath.Rel(r.CommonDir, w.GitDir) // both are absolute
	r.ClearAbandonedLock(filepath.Join(folder, "index"))
	for _, name := range []string{"HEAD", "ORIG_HEAD", "AUTO_MERGE"} {
		r.ClearAbandonedLock(filepath.Join(folder, name))
	}
	if w.Branch != "" {
		r.ClearAbandonedLock(gitops.LocalPrefix + w.Branch)
	}
}

// Displaces reports whether checking a commit out would put something where a path that it does not track is now.
func Displaces(r *gitops.Repo, commit gitops.OID, name string) (bool, error) {
	for at := name; at != "."; at = path.Dir(at) {
		entry, err := r.FilesAt(commit).Entry(at)
		if err != nil {
			return false, err
		}
		if entry.Exists() {
			// A folder takes the place of the path itself, but not of one inside it. A submodule takes that of neither.
			isFolderAbove := entry.Mode == gitops.ModeTree && at != name
			return entry.Mode != gitops.ModeSubmodule && !isFolderAbove, nil
		}
	}
	return false, nil
}
