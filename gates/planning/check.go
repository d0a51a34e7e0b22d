// Package planning works out what the plan commands and status say of the plan: its items, waves and faults.
package planning

import (
	"errors"
	"slices"

	"gitgm/gates"
	"gitgm/gates/internal/gate"
	"gitgm/gates/internal/rules/plan"
	"gitgm/gates/plansource"
	"gitgm/gitops"
	"gitgm/prd"
)

// Check reports every fault of the plan, old or new. A plan that cannot be
// read is an error here, whatever the profile.
func Check(p *gates.Project) (*gates.Result, error) {
	s, err := planSubject(p)
	if err != nil {
		return nil, err
	}
	current, err := p.NeededPlan()
	if several, isUnchosen := errors.AsType[*plansource.SeveralError](err); isUnchosen {
		return checkEach(p, several)
	}
	if _, isMisnamed := errors.AsType[*plansource.NoPlanError](err); isMisnamed {
		return nil, err
	}
	if err != nil {
		findings := gates.Incomplete(s, plan.Gate, plan.Unreadable(err))
		for i := range findings {
			findings[i].Level = gates.Error
		}
		return gates.NewResult(findings), nil
	}
	findings := slices.Concat(plan.Faults(s.Inputs, current), plan.HeldItems(current), plan.Gaps(p.Config(), current))
	return gates.Waive(s, gates.Grade(s, plan.Gate, findings)), nil
}

// planSubject stands for the plan itself, in the current lane if there is one.
func planSubject(p *gates.Project) (*gate.Subject, error) {
	lanes, err := p.Lanes()
	if err != nil {
		return nil, err
	}
	lane := lanes.Current
	if lane == nil {
		lane = &gitops.Lane{}
	}
	return gate.NewSubject(p.Inputs(), gate.Worktree, lane, nil, lanes.List), nil
}

func planProblems(p *gates.Project, of *prd.Plan) []gates.Finding {
	s := gate.NewSubject(p.Inputs(), gate.Worktree, &gitops.Lane{}, nil, nil)
	return gates.NewResult(gates.Grade(s, plan.Gate, plan.Problems(of))).Findings
}
