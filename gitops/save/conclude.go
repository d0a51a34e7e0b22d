package save

import (
	"gitgm/gitops"
	"gitgm/gitops/internal/git"
)

// MergeCommit says how to conclude the half-done merge of the Repo's own worktree.
type MergeCommit struct {
	// Files are staged first, as the worktree has them. They are part of what Status returned.
	Files   []gitops.Uncommitted
	Message string
	// Env is as in a [CommitRequest].
	Env []string
}

// ConcludeMerge commits a half-done merge with all that is staged, hooks and all.
func ConcludeMerge(r *gitops.Repo, req MergeCommit) error {
	unlock := LockWorktree(r)
	defer unlock()
	if err := r.Index().Add(req.Files); err != nil {
		return err
	}
	commit := git.Command{Online: true, Env: req.Env, Args: []string{"-c", "maintenance.auto=false", "commit", "--quiet", "--message", req.Message}}
	_, err := r.Git.Run(withoutPushes(r, commit))
	return err
}
