package mergeorder

import (
	"path"
	"slices"

	"gitgm/gitops"
	"gitgm/gitops/merge"
)

// pair holds the positions of two lanes.
type pair struct{ earlier, later int }

// neighbours lists each two lanes whose merges may bear on each other: they
// change one path, or one adds below a path where the other has a file, or to a
// folder from which the other deletes, which git may take for a renamed folder.
func neighbours(repo *gitops.Repo, lanes []*gitops.Lane) []pair {
	changers := map[string][]int{}
	reach := make([][]gitops.Change, len(lanes))
	for i, lane := range lanes {
		reach[i] = reachOf(repo, lane)
		for _, change := range reach[i] {
			for _, name := range withFolders(change.Path, !change.New.Exists()) {
				changers[name] = append(changers[name], i)
			}
		}
	}
	var pairs []pair
	seen := map[pair]bool{}
	for i := range lanes {
		for _, change := range reach[i] {
			for _, name := range withFolders(change.Path, !change.Old.Exists()) {
				for _, j := range changers[name] {
					p := pair{earlier: min(i, j), later: max(i, j)}
					if i != j && !seen[p] {
						seen[p] = true
						pairs = append(pairs, p)
					}
				}
			}
		}
	}
	return pairs
}

// withFolders lists a path and, if wanted, each folder above it.
func withFolders(name string, wanted bool) []string {
	names := []string{name}
	if wanted {
		for folder := path.Dir(name); folder != "."; folder = path.Dir(folder) {
			names = append(names, folder)
		}
	}
	return names
}

// reachOf lists where a lane's merge may write. If the base has since dropped one of the
// lane's files, git may follow it to any file that the base has added.
func reachOf(repo *gitops.Repo, lane *gitops.Lane) []gitops.Change {
	reach := lane.SinceFork()
	trial, err := merge.BaseTrial(repo, lane)
	if err != nil || trial.Other == nil {
		return reach // the merge in turn reports a failure
	}
	isDropped := func(own gitops.Change) bool {
		inBase, ok := trial.Other.Change(own.Path)
		return ok && !inBase.New.Exists()
	}
	if !slices.ContainsFunc(reach, isDropped) {
		return reach
	}
	added := slices.DeleteFunc(slices.Clone(trial.Other.Changes), func(c gitops.Change) bool { return c.Old.Exists() })
	return slices.Concat(reach, added)
}
