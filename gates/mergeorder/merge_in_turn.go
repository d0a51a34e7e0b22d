package mergeorder

import (
	"slices"

	"gitgm/gitops/merge"
)

// mergeInTurn merges the chosen lanes, and then tries the others too.
func (g *graph) mergeInTurn(chosen []bool) (*Order, error) {
	turns := sequence(g.nodes, chosen)
	groups := independentGroups(g.nodes)
	chains := make([][]merge.Step, len(groups))
	for i, group := range groups {
		slices.SortFunc(group, func(a, b int) int { return slices.Index(turns, a) - slices.Index(turns, b) })
		chains[i] = g.chainOf(group)
	}
	byChain, err := merge.Chains(g.repo, g.base.ID, chains)
	if err != nil {
		return nil, err
	}
	outcomes := make([]merge.Outcome, len(g.lanes))
	for i, group := range groups {
		for step, position := range group {
			outcomes[position] = byChain[i][step]
		}
	}
	order := &Order{Left: g.left}
	for _, i := range turns {
		name := g.lanes[i].Name
		if outcomes[i].Merged {
			order.Lanes = append(order.Lanes, name)
		} else {
			order.Left[name] = g.whyLeft(i, outcomes)
		}
	}
	return order, nil
}

// chainOf gives the merges of a group of lanes, which is in order.
func (g *graph) chainOf(group []int) []merge.Step {
	var chain []merge.Step
	for n, i := range group {
		step := merge.Step{Head: g.lanes[i].Head, Resolvers: g.resolvers}
		for _, need := range g.nodes[i].needs {
			// In a cycle of the plan, one need has to be passed over.
			if at := slices.Index(group[:n], need); at >= 0 {
				step.Needs = append(step.Needs, at)
			}
		}
		for at, earlier := range group[:n] {
			if slices.Contains(g.nodes[i].neighbours, earlier) || slices.Contains(g.nodes[earlier].neighbours, i) {
				step.Meets = append(step.Meets, at)
			}
		}
		chain = append(chain, step)
	}
	return chain
}

func (g *graph) whyLeft(i int, outcomes []merge.Outcome) Reason {
	var missing []string
	for _, j := range g.nodes[i].needs {
		if !outcomes[j].Merged {
			missing = append(missing, g.lanes[j].Name)
		}
	}
	if len(missing) > 0 {
		return Reason{Kind: WaitsForLanes, With: missing}
	}
	var landing []string
	for _, j := range g.nodes[i].conflicts {
		if outcomes[j].Merged {
			landing = append(landing, g.lanes[j].Name)
		}
	}
	return unmerged(outcomes[i], ConflictsWithLanes, landing)
}

// unmerged is the reason for a merge that did not come about: a conflict of this kind, or git's failure.
func unmerged(outcome merge.Outcome, conflict Kind, with []string) Reason {
	if outcome.Failure != "" {
		return Reason{Kind: Untried, Failure: outcome.Failure}
	}
	return Reason{Kind: conflict, With: with, Paths: merge.Paths(outcome.Conflicts)}
}
