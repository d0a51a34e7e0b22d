package saving

import (
	"os"
	"slices"

	"gitgm/gates/internal/disposable"
	"gitgm/gates/internal/gate"
	"gitgm/gates/internal/onlycopy"
	"gitgm/gates/ledger"
	"gitgm/gitops"
	"gitgm/gitops/checkout"
	"gitgm/gitops/uncommitted"
)

// WorktreeFiles tells which of a worktree's files no commit holds and no tool can make again.
type WorktreeFiles = onlycopy.Worktree

// FilesOf reads a worktree as it is now.
func FilesOf(repo *gitops.Repo, w gitops.Worktree) *WorktreeFiles {
	return onlycopy.In(repo, w, checkout.HeadOf(repo, w))
}

// WithoutLocal takes out the ignored files that the settings or a waiver leave to each clone.
func WithoutLocal(s *gate.Subject, files []uncommitted.Entry) []uncommitted.Entry {
	waivers, _ := s.Ledger.Waivers(s.Lane) // the ledger gate reports a failure
	return slices.DeleteFunc(files, func(file uncommitted.Entry) bool {
		isWaived := slices.ContainsFunc(waivers, func(w ledger.Waiver) bool { return w.Covers(IgnoredRule, file.Path) })
		return file.Kind == uncommitted.IgnoredFile && (isWaived || s.Config.Ignores(file.Path))
	})
}

// WithoutToolOutput drops from a worktree's uncommitted work the new files that a tool can make again, such as installed dependencies.
func WithoutToolOutput(repo *gitops.Repo, w gitops.Worktree, work []gitops.Uncommitted) []gitops.Uncommitted {
	finder := disposable.NewFinder(os.DirFS(w.Path), repo.FilesAt(w.Head))
	return slices.DeleteFunc(slices.Clone(work), func(file gitops.Uncommitted) bool {
		if file.State != gitops.Untracked {
			return false
		}
		match, found := finder.Untracked(file.Path)
		return found && match.Sure
	})
}
