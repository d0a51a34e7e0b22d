package checkout

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"gitgm/gitops"
	"gitgm/gitops/internal/git"
	"gitgm/gitops/internal/gitdir"
	"gitgm/gitops/submodules"
)

// RemoveLane undoes AddLane, whatever files the worktree has: the caller has kept those that matter.
func RemoveLane(r *gitops.Repo, lane *gitops.Lane) error {
	var err error
	if lane.Worktree.Path == "" {
		err = ForgetWorktreesOf(r, lane.Branch)
	} else {
		err = removeWorktree(r, lane.Worktree, lane.Branch)
	}
	if err != nil {
		return err
	}
	return r.DeleteBranch(lane.Branch)
}

func removeWorktree(r *gitops.Repo, w gitops.Worktree, branch string) error {
	// Commits that it made elsewhere may be on no branch.
	head, err := r.Git.Output(git.Command{Dir: w.Path, Args: []string{"symbolic-ref", "--quiet", "HEAD"}})
	if err != nil || head != gitops.LocalPrefix+branch {
		return fmt.Errorf("it is no longer on %s", branch)
	}
	return r.Git.Write(git.Args("worktree", "remove", "--force", "--", w.Path))
}

// LostWorktree is one that git lists, and so keeps a branch for, though its folder is gone.
type LostWorktree struct {
	Path string
	// HoldsCommits is set when its git folder has a submodule's commits that no remote has.
	HoldsCommits bool
	Locked       bool
}

// LostWorktrees lists those of each branch.
func LostWorktrees(r *gitops.Repo) (map[string][]LostWorktree, error) {
	all, err := git.ListWorktrees(r.Git)
	lost := map[string][]LostWorktree{}
	for _, w := range all {
		if w.Branch == "" || exists(w.Path) {
			continue
		}
		branch := strings.TrimPrefix(w.Branch, gitops.LocalPrefix)
		lost[branch] = append(lost[branch], LostWorktree{Path: w.Path, HoldsCommits: lostHoldsCommits(r, w.Path), Locked: w.Locked})
	}
	return lost, err
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// lostHoldsCommits reports whether a worktree whose folder is gone has left a submodule's unpushed commits in its git folder.
func lostHoldsCommits(r *gitops.Repo, worktree string) bool {
	top := filepath.Join(r.CommonDir, "worktrees")
	entries, _ := os.ReadDir(top) // there is no such folder until a worktree is added
	for _, entry := range entries {
		gitDir := filepath.Join(top, entry.Name())
		if gitdir.Checkout(gitDir) != filepath.Clean(worktree) {
			continue
		}
		for module := range submodules.GitDirs(gitDir) {
			if submodules.HasOwnCommits(r, module) {
				return true
			}
		}
	}
	return false
}

// ForgetWorktreesOf unlists the worktrees of a branch whose folders are gone, but for one that holds commits.
func ForgetWorktreesOf(r *gitops.Repo, branch string) error {
	lost, err := LostWorktrees(r)
	for _, w := range lost[branch] {
		if !w.HoldsCommits {
			_, err = r.Git.Output(git.Args("worktree", "remove", "--force", "--force", "--", w.Path))
		}
	}
	return err
}
