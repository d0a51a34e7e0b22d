package gates

import (
	"gitgm/gates/internal/onlycopy"
	"gitgm/gitops"
)

// WorktreeFiles tells which of a worktree's files no commit holds and no tool can make again.
type WorktreeFiles = onlycopy.Worktree

// FilesOf looks at a worktree as it is now.
func FilesOf(repo *gitops.Repo, w gitops.Worktree) *WorktreeFiles {
	return onlycopy.In(repo, w, repo.HeadOf(w))
}
