package runner

import (
	"slices"

	"gitgm/gates/saving"
	"gitgm/gitops"
	"gitgm/gitops/uncommitted"
	"gitgm/prd"
)

// runTool runs a setup or verify command. What that leaves in the worktree is not the item's work,
// unless the item names the file, or the file held uncommitted work before.
func (l *launcher) runTool(cmd command, item prd.Item) (commandResult, error) {
	w := cmd.lane.Worktree
	before, err := uncommittedPaths(l.repo, w)
	if err != nil {
		return commandResult{}, err
	}
	result, err := l.run(cmd)
	if err != nil {
		return result, err
	}
	after, err := uncommittedPaths(l.repo, w)
	if err != nil {
		return result, err
	}
	var byproducts []string
	for path, isIgnored := range after {
		_, wasThere := before[path]
		// A folder that the item names also holds what tools write, and git ignores.
		isWork := slices.Contains(item.Files, path) || !isIgnored && item.Declares(path)
		if !wasThere && !isWork {
			byproducts = append(byproducts, path)
		}
	}
	return result, uncommitted.MarkByproducts(l.repo, w, byproducts)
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
