package status

import (
	"cmp"
	"slices"

	"gitgm/gates"
	"gitgm/gates/landable"
	"gitgm/gates/mergeorder"
	"gitgm/gitops"
)

// Candidate is a lane whose work looks done, with what every gate has found in it.
type Candidate struct {
	Lane     *gitops.Lane
	Findings []gates.Finding
}

// Prospect is what a landing that names the candidates would do with one.
type Prospect struct {
	Name     string
	Standing Standing
	// Needs is empty only for a ready lane.
	Needs             string
	ConflictsWithBase bool
	// After is what must land before a ready lane.
	After []mergeorder.Reason
}

// Prospects gives the candidates their standings, for a report that has judged them itself. The ready ones are in their merge order.
func Prospects(p *gates.Project, candidates []Candidate) ([]Prospect, error) {
	lanes, err := p.Lanes()
	if err != nil {
		return nil, err
	}
	var verdicts []*verdict
	names := map[*verdict]string{}
	for _, c := range candidates {
		v := &verdict{lane: c.Lane, standing: Ready, isNamed: true, isClean: !slices.ContainsFunc(c.Findings, landable.Bars)}
		if p.Inputs().IsLongLived(c.Lane.Branch) {
			v.hold(LongLived, "to be named: it is long-lived")
		}
		verdicts = append(verdicts, v)
		names[v] = c.Lane.Name
	}
	if err := holdBack(p, lanes.Base.ID, verdicts); err != nil {
		return nil, err
	}
	slices.SortStableFunc(verdicts, func(a, b *verdict) int { return a.turn - b.turn })
	var prospects []Prospect
	for _, v := range verdicts {
		prospects = append(prospects, Prospect{
			Name: names[v], Standing: v.standing, Needs: cmp.Or(v.needs, v.left.Needs()), ConflictsWithBase: v.conflictsWithBase, After: v.after,
		})
	}
	return prospects, nil
}
