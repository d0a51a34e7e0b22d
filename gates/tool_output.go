package gates

import (
	"os"
	"slices"

	"gitgm/gates/internal/disposable"
	"gitgm/gitops"
)

// WithoutToolOutput drops from a worktree's uncommitted work the new files that a tool can make again, such as installed dependencies.
func (p *Project) WithoutToolOutput(w gitops.Worktree, work []gitops.Uncommitted) []gitops.Uncommitted {
	finder := disposable.NewFinder(os.DirFS(w.Path), p.Repo().FilesAt(w.Head))
	return slices.DeleteFunc(slices.Clone(work), func(file gitops.Uncommitted) bool {
		if file.State != gitops.Untracked {
			return false
		}
		match, found := finder.Untracked(file.Path)
		return found && match.Sure
	})
}
