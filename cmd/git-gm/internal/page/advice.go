package page

import (
	"gitgm/gates"
	"gitgm/gates/step"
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
	case !f.Next.HasCommand(), f.Next.HasArgument(lane.Name):
		return f.Next
	case lane.Worktree.Path != "":
		return f.Next.In(lane.Worktree.Path)
	case g.hasCheckout() && lane.Branch != "":
		return f.Next.After(step.Git("switch", lane.Branch))
	}
	return step.Join(step.Say("in a checkout of %s, ", lane.Name), f.Next)
}

// hasCheckout is false in a bare repository, where nothing can be tried or landed.
func (g gatherer) hasCheckout() bool { return g.project.Repo().Root != "" }
