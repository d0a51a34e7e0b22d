package checkout

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"gitgm/gitops"
	"gitgm/gitops/internal/git"
	"gitgm/gitops/submodules"
)

// RemoveLane undoes AddLane, whatever files the worktree has: the caller has kept those of Loose that matter.
func RemoveLane(r *gitops.Repo, lane *gitops.Lane) error {
	var err error
	if lane.Worktree.Path == "" {
		err = forgetWorktreesOf(r, lane.Branch)
	} else {
		err = removeWorktree(r, lane.Worktree, lane.Branch)
	}
	if err == nil {
		err = r.DeleteBranch(lane.Branch)
	}
	return err
}

func removeWorktree(r *gitops.Repo, w gitops.Worktree, branch string) error {
	// Commits that it made elsewhere may be on no branch.
	head, err := r.Git.Run(git.Command{Dir: w.Path, Args: []string{"symbolic-ref", "--quiet", "HEAD"}})
	if err != nil || strings.TrimSpace(string(head)) != gitops.LocalPrefix+branch {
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
	out, err := r.Git.Run(git.Command{Args: []string{"worktree", "list", "--porcelain", "-z"}})
	lost := map[string][]LostWorktree{}
	for _, entry := range git.Records(out, "\x00\x00") {
		facts := strings.Split(entry, "\x00")
		dir := strings.TrimPrefix(facts[0], "worktree ")
		at := slices.IndexFunc(facts, func(fact string) bool { return strings.HasPrefix(fact, "branch ") })
		if _, missing := os.Lstat(dir); missing == nil || at < 0 {
			continue
		}
		w := LostWorktree{Path: dir, HoldsCommits: lostHoldsCommits(r, dir), Locked: strings.Contains(entry, "\x00locked")}
		branch := strings.TrimPrefix(facts[at], "branch "+gitops.LocalPrefix)
		lost[branch] = append(lost[branch], w)
	}
	return lost, err
}

// lostHoldsCommits reports whether a worktree whose folder is gone has left a submodule's unpushed commits in its git folder.
func lostHoldsCommits(r *gitops.Repo, worktree string) bool {
	top := filepath.Join(r.CommonDir, "worktrees")
	entries, _ := os.ReadDir(top)
	for _, entry := range entries {
		gitDir := filepath.Join(top, entry.Name())
		link := filepath.FromSlash(gitops.FirstLine(filepath.Join(gitDir, "gitdir")))
		if !filepath.IsAbs(link) {
			link = filepath.Join(gitDir, link)
		}
		if filepath.Dir(link) == filepath.Clean(worktree) {
			return slices.ContainsFunc(slices.Collect(maps.Keys(submodules.GitDirs(gitDir))), func(dir string) bool { return submodules.HasOwnCommits(r, dir) })
		}
	}
	return false
}

// forgetWorktreesOf unlists the worktrees of a branch whose folders are gone, but for one that holds commits.
func forgetWorktreesOf(r *gitops.Repo, branch string) error {
	lost, err := LostWorktrees(r)
	for _, w := range lost[branch] {
		if !w.HoldsCommits {
			_, err = r.Git.Output(git.Args("worktree", "remove", "--force", "--force", "--", w.Path))
		}
	}
	return err
}

// IsLocked reports whether "git worktree lock" guards the worktree.
func IsLocked(w gitops.Worktree) bool {
	_, err := os.Lstat(filepath.Join(w.GitDir, "locked"))
	return err == nil
}

// HasSubmodules reports whether the worktree has checked one out, after which git removes it only by force.
func HasSubmodules(w gitops.Worktree) bool { return len(submodules.GitDirs(w.GitDir)) > 0 }

// HeadOf returns the commit that a worktree is on now, or "" on an unborn branch.
func HeadOf(r *gitops.Repo, w gitops.Worktree) gitops.OID {
	out, _ := r.Git.Run(git.Command{Dir: w.Path, Args: []string{"rev-parse", "--verify", "--quiet", "HEAD"}})
	return gitops.OID(strings.TrimSpace(string(out)))
}
