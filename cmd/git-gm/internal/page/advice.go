package page

import (
	"gitgm/gates"
	"gitgm/gates/step"
	"gitgm/gitops"
)

// advice is a next step, with its commands apart so that each can be copied whole.
type advice []step.Piece

// advise leaves out the steps that say nothing.
func advise(steps ...step.Step) []advice {
	var all []advice
	for _, s := range steps {
		if !s.IsZero() {
			all = append(all, s.Pieces())
		}
	}
	return all
}

// fromAnywhere makes a finding's next step act on its lane, wherever in the repository it is pasted.
// Run in the base's checkout as it stands, a step such as "git merge" would land another lane.
func (g gatherer) fromAnywhere(f gates.Finding) step.Step {
	lane := g.lane(f.Lane)
	switch {
	case f.Rule == ruleBase && lane.Worktree.Operation == "":
		return updateOf(lane)
	case !f.Next.HasCommand(), f.Next.HasArgument(lane.Name):
		return f.Next
	}
	return inCheckoutOf(lane, f.Next)
}

func inCheckoutOf(lane *gitops.Lane, next step.Step) step.Step {
	if lane.Worktree.Path != "" {
		return next.In(lane.Worktree.Path)
	}
	return next.After(step.Git("switch", lane.Branch))
}

// updateOf brings the base into a lane. A conflict needs a checkout to be resolved in.
func updateOf(lane *gitops.Lane) step.Step {
	if lane.Worktree.Path != "" {
		return step.GM("update", lane.Name)
	}
	return inCheckoutOf(lane, step.GM("update"))
}
