// Package uncommitted finds and reads what a worktree holds that no commit does.
package uncommitted

import (
	"path/filepath"
	"slices"
	"time"

	"gitgm/gitops"
	"gitgm/gitops/internal/statcache"
)

// Status lists a worktree's uncommitted files, by path. It never writes the index.
// It leaves out byproducts, and another worktree that lies inside this one.
func Status(r *gitops.Repo, w gitops.Worktree) ([]gitops.Uncommitted, error) {
	return PartialStatus(r, w, nil)
}

// IsLarge reports whether a worktree is known to be one in which PartialStatus spares work.
func IsLarge(r *gitops.Repo, w gitops.Worktree) bool { return statcache.IsLarge(r, w) }

// PartialStatus is Status in which only the paths in focus must be current: in a large
// worktree the rest may be as last seen. With a nil focus, all are current.
func PartialStatus(r *gitops.Repo, w gitops.Worktree, focus []string) ([]gitops.Uncommitted, error) {
	reader := reader{repo: r, worktree: w}
	status, err := statcache.Status(r, statcache.Request{Worktree: w, Now: time.Now, Focus: focus, IsStillUnstaged: reader.isStillUnstaged})
	if err != nil {
		return nil, err
	}
	worktrees, err := r.Worktrees()
	if err != nil {
		return nil, err
	}
	files := slices.DeleteFunc(status.Uncommitted, func(file gitops.Uncommitted) bool {
		return file.State == gitops.NestedRepository && worktrees.Has(filepath.Join(w.Path, file.Path))
	})
	return withoutByproducts(r, w, files), nil
}
