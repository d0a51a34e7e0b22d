package onlycopy

import (
	"path"

	"gitgm/gates/internal/disposable"
	"gitgm/gitops/uncommitted"
)

// WithOutput is Uncommitted with all that may outlive its source, such as the object file of a deleted one.
// It leaves out only dependencies, and the caches whose tools check each entry.
func (w *Worktree) WithOutput() ([]uncommitted.Entry, error) {
	return uncommitted.FindAll(w.repo, w.worktree, func(name string, ignored bool) bool {
		match, _ := w.finder.Untracked(name)
		if ignored {
			match, _ = w.finder.Ignored(name)
		}
		// Python imports a folder that holds nothing but its cache.
		isCheckedCache := match.Kind == disposable.Cache && path.Base(match.Root) != "__pycache__"
		isTaggedCache := match.Root != "" && w.isFile(path.Join(match.Root, "CACHEDIR.TAG"))
		return match.Kind == disposable.Dependencies || isCheckedCache || isTaggedCache
	})
}
