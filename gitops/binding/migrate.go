package binding

import (
	"path/filepath"
	"strings"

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
		into, label, _ := strings.Cut(config.Get(gitops.BranchKey(branch, oldBranchKey)), " ")
		if into != "" {
			bindings[branch] = RunBinding{Into: into, Label: label, Branch: branch}
		}
	}
	return bindings
}

func removeOld(r *gitops.Repo, lane *gitops.Lane) error {
	if err := removeFile(filepath.Join(lane.Worktree.GitDir, oldWorktreeFile)); err != nil {
		return err
	}
	key := gitops.BranchKey(lane.Branch, oldBranchKey)
	if r.Config().Get(key) == "" {
		return nil
	}
	// An earlier Write may have removed it since the Repo read the config, and git fails on a key that is not there.
	config, err := r.ReadConfig()
	if err != nil || config.Get(key) == "" {
		return err
	}
	return r.Git.Write(git.Args("config", "--local", "--unset-all", "--", key))
}
