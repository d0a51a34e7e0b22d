package lane

import (
	"fmt"
	"slices"

	"gitgm/gitops"
	"gitgm/gitops/store"
)

// Behind counts, for each lane, the commits that its base has gained since its fork.
// It takes two git processes for all the lanes of one base, and none while the commits are the same.
func Behind(r *gitops.Repo, lanes []*gitops.Lane) (map[*gitops.Lane]int, error) {
	byBase := map[gitops.OID][]*gitops.Lane{}
	for _, lane := range lanes {
		if lane.Fork != "" && lane.Fork != lane.Base.ID {
			byBase[lane.Base.ID] = append(byBase[lane.Base.ID], lane)
		}
	}
	behind := map[*gitops.Lane]int{}
	for base, ofBase := range byBase {
		var forks []gitops.OID
		for _, lane := range ofBase {
			forks = append(forks, lane.Fork)
		}
		slices.Sort(forks)
		forks = slices.Compact(forks)
		key := []string{string(base), fmt.Sprint(forks), r.ShallowEdges()}
		counts, err := store.Cached(r.Store, "behind", key, func() (map[gitops.OID]int, error) { return countSince(r, base, forks) })
		if err != nil {
			return nil, fmt.Errorf("cannot count the commits of %s: %w", ofBase[0].Base.Name, err)
		}
		for _, lane := range ofBase {
			behind[lane] = counts[lane.Fork]
		}
	}
	return behind, nil
}

// countSince counts the base's commits that each fork lacks.
func countSince(r *gitops.Repo, base gitops.OID, forks []gitops.OID) (map[gitops.OID]int, error) {
	common, err := r.CommonAncestor(forks[0], forks[1:]...)
	if err != nil {
		return nil, err
	}
	commits, err := r.Commits([]gitops.OID{base}, []gitops.OID{common})
	if err != nil {
		return nil, err
	}
	graph := gitops.NewGraph(commits)
	counts := map[gitops.OID]int{}
	for _, fork := range forks {
		counts[fork] = len(commits) - len(graph.Reach(fork))
	}
	return counts, nil
}
