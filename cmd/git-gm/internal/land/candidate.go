package land

import (
	"slices"

	"gitgm/gates/tested"
	"gitgm/gitops"
	"gitgm/gitops/landed"
)

// candidate is a lane that is to be merged.
type candidate struct {
	*gitops.Lane
	// commit is what is merged: the lane's last, or for a try one with its uncommitted work.
	commit gitops.OID
	// squashed are commits of the lane whose work the base has as other commits.
	squashed []gitops.OID
	// work lists its own commits that have not landed, oldest first and without merges.
	work []gitops.Commit
	// needs must be merged before it.
	needs []*candidate
	// items are the ids of the finished items that it holds.
	items []string
}

func names(lanes []*candidate) []string {
	var all []string
	for _, lane := range lanes {
		all = append(all, lane.Name)
	}
	return all
}

func sides(lanes []*candidate) []tested.Side {
	var all []tested.Side
	for _, lane := range lanes {
		all = append(all, tested.SideOf(lane.Lane))
	}
	return all
}

// squashedIn finds the lane's commits that landed by a squash which the lane has not merged yet.
func squashedIn(repo *gitops.Repo, lane *gitops.Lane, records []landed.Record) ([]gitops.OID, error) {
	var squashed []gitops.OID
	if lane.History.SurelyUpTo != "" {
		squashed = append(squashed, lane.History.SurelyUpTo)
	}
	own := lane.History.CommitSet()
	for _, record := range records {
		if !own[record.Head] || slices.Contains(squashed, record.Head) {
			continue
		}
		isMergedIn, err := repo.IsAncestor(record.Commit, lane.Head)
		if err != nil {
			return nil, err
		}
		if !isMergedIn {
			squashed = append(squashed, record.Head)
		}
	}
	return squashed, nil
}

// workIn leaves out a lane's merges, and the commits of lanes below it that a squash has landed.
func workIn(lane *gitops.Lane, records []landed.Record) []gitops.Commit {
	hasLanded := lane.History.LandedCommits()
	graph := gitops.NewGraph(lane.History.Commits)
	for _, record := range records {
		for _, commit := range graph.Reach(record.Head) {
			hasLanded[commit.ID] = true
		}
	}
	work := slices.DeleteFunc(slices.Clone(lane.Commits), func(c gitops.Commit) bool { return hasLanded[c.ID] || len(c.Parents) > 1 })
	slices.Reverse(work)
	return work
}

// afterNeeds moves each lane behind those that it needs, and otherwise keeps the order.
// Of two that need each other, one need is dropped.
func afterNeeds(lanes []*candidate) []*candidate {
	var ordered []*candidate
	seen := map[*candidate]bool{}
	var visit func(lane *candidate)
	visit = func(lane *candidate) {
		if seen[lane] {
			return
		}
		seen[lane] = true
		for _, need := range lane.needs {
			visit(need)
		}
		lane.needs = slices.DeleteFunc(lane.needs, func(need *candidate) bool { return !slices.Contains(ordered, need) })
		ordered = append(ordered, lane)
	}
	for _, lane := range lanes {
		visit(lane)
	}
	return ordered
}
