package workflow

import (
	"slices"

	"gitgm/gates/saving"
	"gitgm/gitops"
	"gitgm/gitops/uncommitted"
	"gitgm/prd"
)

// MarkingByproducts calls run, which runs a setup or verify command. What that leaves in the worktree is not
// the item's work, unless the item names the file, or the file held uncommitted work before.
func MarkingByproducts(repo *gitops.Repo, w gitops.Worktree, item prd.Item, run func() error) error {
	before, err := uncommittedPaths(repo, w)
	if err != nil {
		return err
	}
	if err := run(); err != nil {
		return err
	}
	after, err := uncommittedPaths(repo, w)
	if err != nil {
		return err
	}
	var byproducts []string
	for path, isIgnored := range after {
		_, wasThere := before[path]
		// A folder that the item names also holds what tools write, and git ignores.
		isWork := slices.Contains(item.Declared(), path) || !isIgnored && item.Declares(path)
		if !wasThere && !isWork {
			byproducts = append(byproducts, path)
		}
	}
	return uncommitted.MarkByproducts(repo, w, byproducts)
}

// uncommittedPaths maps the paths that count as work, though no commit holds them, to whether git ignores them.
func uncommittedPaths(repo *gitops.Repo, w gitops.Worktree) (map[string]bool, error) {
	changes, err := uncommitted.Status(repo, w)
	if err != nil {
		return nil, err
	}
	entries, err := saving.FilesOf(repo, w).Uncommitted()
	if err != nil {
		return nil, err
	}
	isIgnored := map[string]bool{}
	for _, change := range changes {
		isIgnored[change.Path] = false
	}
	for _, entry := range entries {
		isIgnored[entry.Path] = entry.IgnoredAs != ""
	}
	return isIgnored, nil
}
