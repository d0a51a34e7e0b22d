package gates

import (
	"slices"

	"gitgm/gates/internal/gate"
	"gitgm/gates/internal/rules/overlap"
	"gitgm/gates/mergeorder"
	"gitgm/gates/resolve"
	"gitgm/gitops"
)

// GoesFirst reports whether a lane comes before another in the order that every rule uses.
func (p *Project) GoesFirst(lane, other *gitops.Lane) bool {
	return p.LaneSubject(lane, nil).Against(other).Rank == gate.First
}

// OrderRequest gathers what a merge order of these lanes depends on.
func (p *Project) OrderRequest(candidates []*gitops.Lane) (mergeorder.Request, error) {
	lanes, err := p.Lanes()
	if err != nil {
		return mergeorder.Request{}, err
	}
	req := mergeorder.Request{Repo: p.Repo(), Base: lanes.Base, Candidates: candidates, All: slices.Concat(lanes.List, lanes.Aside)}
	req.GoesFirst = func(lane, other *gitops.Lane) bool {
		subject := p.LaneSubject(lane, nil)
		paths, _ := subject.Overlap(other) // the overlap gate reports a failure
		return subject.Against(other, paths...).Rank == gate.First
	}
	req.FailsWithLater = p.failsWithLater(candidates, lanes.List)
	req.Refused = p.refusedInOrder
	// GitHub merges a pull request, with no resolver of ours.
	if !p.inputs.Policy.Submitted {
		req.Resolvers = resolve.Additions
	}
	// The plan gate reports a plan that cannot be read.
	if plan, err := p.Plan(); err == nil {
		req.Plan = plan
		req.Holders = p.Claims().Holders(plan, req.All)
	}
	return req, nil
}

func (p *Project) refusedInOrder(lanes []*gitops.Lane) map[string]mergeorder.Reason {
	reasons := map[string]mergeorder.Reason{}
	for name, finding := range p.RefusedBreaks(lanes) {
		reasons[name] = mergeorder.Reason{Kind: mergeorder.Breaks, Rule: finding.Rule, With: []string{finding.Related[0].Lane}, Paths: []string{finding.Path}}
	}
	return reasons
}

func (p *Project) failsWithLater(candidates, lanes []*gitops.Lane) map[string][]string {
	later := map[string][]string{}
	for _, lane := range candidates {
		subject := p.LaneSubject(lane, lanes)
		for _, failure := range overlap.Failures(subject) {
			later[lane.Name] = append(later[lane.Name], overlap.LaterIn(subject, failure)...)
		}
	}
	return later
}
