package gates

import (
	"slices"

	"gitgm/gates/internal/onlycopy"
	"gitgm/gates/internal/rules/completion"
	"gitgm/gates/ledger"
	"gitgm/gitops"
	"gitgm/gitops/checkout"
	"gitgm/gitops/uncommitted"
)

// WorktreeFiles tells which of a worktree's files no commit holds and no tool can make again.
type WorktreeFiles = onlycopy.Worktree

// FilesOf looks at a worktree as it is now.
func FilesOf(repo *gitops.Repo, w gitops.Worktree) *WorktreeFiles {
	return onlycopy.In(repo, w, checkout.HeadOf(repo, w))
}

// WithoutLocal takes out the ignored files that the settings or a waiver leave to each clone.
func (p *Project) WithoutLocal(lane *gitops.Lane, files []uncommitted.Loose) []uncommitted.Loose {
	waivers, _ := p.Ledger().Waivers(lane) // the ledger gate reports a failure
	return slices.DeleteFunc(files, func(file uncommitted.Loose) bool {
		isWaived := slices.ContainsFunc(waivers, func(w ledger.Waiver) bool { return w.Covers(completion.Ignored.ID, file.Path) })
		return file.Kind == uncommitted.LooseIgnored && (isWaived || p.Config().Ignores(file.Path))
	})
}
