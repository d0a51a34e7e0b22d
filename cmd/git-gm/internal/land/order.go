package land

import (
	"slices"

	"gitgm/gates/mergeorder"
	"gitgm/gates/step"
	"gitgm/gitops"
)

// order puts lanes in the order in which they are to land, and leaves those that wait for one that is not landing.
// Named lanes keep their order where they can. Of all lanes, those that status calls ready come first.
func (r *round) order(lanes []*gitops.Lane) ([]*candidate, error) {
	request, err := r.project.OrderRequest(lanes)
	if err != nil {
		return nil, err
	}
	if r.opts.All && len(lanes) > 1 {
		lanes, err = mostFirst(request)
		if err != nil {
			return nil, err
		}
	}
	var candidates []*candidate
	for _, lane := range lanes {
		next, err := r.candidateOf(lane.With(nil), lane.Head)
		if err != nil {
			return nil, err
		}
		// The base's own commits go first, so that they stay as they are.
		if r.isBase(lane) {
			candidates = slices.Insert(candidates, 0, next)
		} else {
			candidates = append(candidates, next)
		}
	}
	candidates = r.linkNeeds(candidates, mergeorder.Needs(request))
	r.noteItems(candidates)
	return afterNeeds(candidates), nil
}

// mostFirst keeps the lanes that the order leaves out, at the end: the lane that one conflicts with may yet fail its test.
func mostFirst(request mergeorder.Request) ([]*gitops.Lane, error) {
	order, err := mergeorder.Most(request)
	if err != nil {
		return nil, err
	}
	place := func(lane *gitops.Lane) int {
		if at := slices.Index(order.Lanes, lane.Name); at >= 0 {
			return at
		}
		return len(order.Lanes)
	}
	return slices.SortedStableFunc(slices.Values(request.Candidates), func(a, b *gitops.Lane) int { return place(a) - place(b) }), nil
}

// linkNeeds gives each lane its needs, and leaves it if one of them is not landing.
func (r *round) linkNeeds(lanes []*candidate, needs map[string][]mergeorder.Reason) []*candidate {
	for i, lane := range lanes {
		lane.needs = nil
		for _, need := range needs[lane.Name] {
			if r.isMet(need) {
				continue
			}
			at := slices.IndexFunc(lanes, func(other *candidate) bool { return slices.Contains(need.With, other.Name) })
			if at < 0 {
				r.leave(Left{Lane: lane.Name, Reason: Waits, With: need.With, Why: "it needs " + need.Needs(), Next: r.afterWait(lane, need)})
				return r.linkNeeds(slices.Delete(lanes, i, i+1), needs)
			}
			lane.needs = append(lane.needs, lanes[at])
		}
	}
	return lanes
}

// isMet reports whether a need asks for no further lane. Commits of the local base that a lane holds land with it.
func (r *round) isMet(need mergeorder.Reason) bool {
	if len(need.With) == 0 {
		return false
	}
	lane := r.lanes.Find(need.With[0])
	if lane == nil {
		return false
	}
	return r.target.isRecorded(lane) || r.isBase(lane)
}

func (r *round) afterWait(lane *candidate, need mergeorder.Reason) step.Step {
	if len(need.With) == 0 {
		return step.Say("do that item first").Run(step.GM("start", need.Item, "--worktree"))
	}
	both := r.again(need.With[0], lane.Name)
	if below := r.lanes.Find(need.With[0]); below != nil && r.project.Inputs().IsLongLived(below.Branch) {
		return step.Say("it was made from %s; to land it there", below.Branch).Run(r.again(lane.Name).With("--base", below.Branch))
	}
	if r.isLeft(need.With[0]) {
		return step.Say("once %s can land", need.With[0]).Run(both)
	}
	return both
}
