package gates

import (
	"slices"
	"strings"

	"gitgm/gitops"
)

// revive makes the named stale lanes active, and keeps the list in its order.
func revive(lanes *gitops.Lanes, names []string) {
	if len(names) == 0 {
		return
	}
	var aside []*gitops.Lane
	for _, lane := range lanes.Aside {
		if lane.State == gitops.Stale && slices.Contains(names, lane.Name) {
			lane.State = gitops.Active
			lanes.List = append(lanes.List, lane)
		} else {
			aside = append(aside, lane)
		}
	}
	lanes.Aside = aside
	slices.SortStableFunc(lanes.List, func(a, b *gitops.Lane) int {
		switch hasWorktree := a.Worktree.Path != ""; {
		case hasWorktree == (b.Worktree.Path != ""):
			return strings.Compare(a.Name, b.Name)
		case hasWorktree:
			return -1
		}
		return 1
	})
}
