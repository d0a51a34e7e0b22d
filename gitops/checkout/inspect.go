package checkout

import (
	"gitgm/gitops"
	"gitgm/gitops/internal/git"
	"gitgm/gitops/internal/gitdir"
	"gitgm/gitops/submodules"
)

// IsLocked reports whether "git worktree lock" guards the worktree.
func IsLocked(w gitops.Worktree) bool { return gitdir.Has(w.GitDir, "locked") }

// HasSubmodules reports whether the worktree has checked one out, after which git removes it only by force.
func HasSubmodules(w gitops.Worktree) bool { return len(submodules.GitDirs(w.GitDir)) > 0 }

// HeadOf returns the commit that a worktree is on now, or "" on an unborn branch.
func HeadOf(r *gitops.Repo, w gitops.Worktree) gitops.OID {
	head, _ := r.Git.Output(git.Command{Dir: w.Path, Args: []string{"rev-parse", "--verify", "--quiet", "HEAD"}}) // it fails on an unborn branch
	return gitops.OID(head)
}

// IsBisecting reports whether "git bisect" is at work in the worktree.
func IsBisecting(w gitops.Worktree) bool { return gitdir.Has(w.GitDir, "BISECT_START") }
