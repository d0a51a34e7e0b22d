package binding

import (
	"path/filepath"

	"gitgm/gitops"
	"gitgm/gitops/internal/git"
)

// Earlier releases kept half of a binding with the branch, and half with the worktree.
// Those are read until the lane's next Write, which removes them.
const (
	// oldBranchKey holds "<Into> <Label>" in the branch's section of git's config.
	oldBranchKey = "gm-feeds"
	// oldWorktreeFile lies in the worktree's git folder. It is a record with no label and no ids.
	oldWorktreeFile = "gm-tie.json"
)

func oldOfWorktree(gitDir string) (b RunBinding, bound bool) {
	stored, ok := read(filepath.Join(gitDir, oldWorktreeFile))
	return stored.RunBinding, ok
}

func oldByBranch(config gitops.Config) map[string]RunBinding {
	bindings := map[string]RunBinding{}
	for _, branch := range config.BranchesWith(oldBranchKey) {
		if b := namedBy(config, branch, oldBranchKey); b.Into != "" {
			bindings[branch] = b
		}
	}
	return bindings
}

func removeOld(r *gitops.Repo, config gitops.Config, lane *gitops.Lane) error {
	if err := removeFile(filepath.Join(lane.Worktree.GitDir, oldWorktreeFile)); err != nil {
		return err
	}
	key := gitops.BranchKey(lane.Branch, oldBranchKey)
	if config.Get(key) == "" {
		return nil // git fails on a key that is not there
	}
	return r.Git.Write(git.Args("config", "--local", "--unset-all", "--", key))
}
