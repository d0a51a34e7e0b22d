package gates

import (
	"slices"

	"gitgm/gates/claims"
	"gitgm/gates/internal/gate"
	"gitgm/gates/internal/rules/plan"
	"gitgm/gitops"
	"gitgm/prd"
)

// CheckPlan reports every fault of the plan, old or new. A plan that cannot be
// read is an error here, whatever the profile.
func (p *Project) CheckPlan() (*Result, error) {
	s, err := p.planSubject()
	if err != nil {
		return nil, err
	}
	current, err := p.Plan()
	if err != nil {
		findings := incomplete(s, plan.Gate, plan.Unreadable(err))
		for i := range findings {
			findings[i].Level = Error
		}
		return NewResult(findings), nil
	}
	return p.waive(s.Lane, p.settle(s, plan.Gate, slices.Concat(plan.Faults(s.Inputs, current), plan.Holds(current), plan.Gaps(p.Config(), current)))), nil
}

// planSubject stands for the plan itself, in the current lane if there is one.
func (p *Project) planSubject() (*gate.Subject, error) {
	lanes, err := p.Lanes()
	if err != nil {
		return nil, err
	}
	lane := lanes.Current
	if lane == nil {
		lane = &gitops.Lane{}
	}
	return p.newSubject(gate.Worktree, lane, nil, lanes.List), nil
}

// PlanItem is an item as reports show it.
type PlanItem struct {
	ID        string     `json:"id"`
	Subject   string     `json:"subject"`
	Status    prd.Status `json:"status"`
	BlockedBy []string   `json:"blockedBy"`
	// State tells apart what Status does not, and Why says what else is known of it.
	State claims.State `json:"state"`
	Why   string       `json:"why"`
	// Lane holds the item's claim, or its finished work while Unlanded says that the base lacks that.
	Lane     string `json:"lane"`
	Unlanded bool   `json:"unlanded"`
	// Waiting is the part of BlockedBy that is not done.
	Waiting    []string `json:"waiting"`
	Files      []string `json:"files"`
	Reads      []string `json:"reads"`
	Resources  []string `json:"resources"`
	Acceptance []string `json:"acceptance"`
	Verify     string   `json:"verify"`
	Category   string   `json:"category"`
	Source     string   `json:"source"`
	Line       int      `json:"line"`
}

// PlanItems is some of a plan's items, with the faults found in reading it.
type PlanItems struct {
	Items    []PlanItem `json:"items"`
	Held     []HeldItem `json:"held"`
	Findings []Finding  `json:"findings"`
}

// DescribeItems readies items of a plan for a report.
func (p *Project) DescribeItems(from *prd.Plan, items []prd.Item) *PlanItems {
	described := &PlanItems{Held: HeldItems(from), Findings: p.planProblems(from)}
	states := p.States(from)
	for _, it := range items {
		item := PlanItem{
			ID: it.ID, Subject: it.Subject, Status: it.Status, BlockedBy: it.BlockedBy, Files: it.Files, Reads: it.Reads,
			Resources: it.Resources, Acceptance: it.Acceptance, Verify: it.Verify, Category: it.Category, Source: it.Source, Line: it.Line,
		}
		now := states[it.ID]
		item.State = now.State
		item.Why = now.Why()
		item.Lane = now.Lane
		item.Unlanded = now.State == claims.Finished
		if !it.Done() {
			item.Waiting = from.Waiting(it.ID)
		}
		described.Items = append(described.Items, item)
	}
	return described
}

func (p *Project) planProblems(of *prd.Plan) []Finding {
	s := p.newSubject(gate.Worktree, &gitops.Lane{}, nil, nil)
	return NewResult(p.settle(s, plan.Gate, plan.Problems(of))).Findings
}

// PlanWaves is the schedule of what is left.
type PlanWaves struct {
	Waves    [][]string     `json:"waves"`
	Deferred []PlanDeferral `json:"deferred"`
	Held     []HeldItem     `json:"held"`
	Findings []Finding      `json:"findings"`
}

// PlanDeferral says why an item comes after another.
type PlanDeferral struct {
	Item   string     `json:"item"`
	After  string     `json:"after"`
	Reason string     `json:"reason"`
	Cause  prd.Reason `json:"cause"`
	// On is the path, pattern or resource that the two share.
	On string `json:"on"`
}

// Waves schedules what is left of the plan.
func (p *Project) Waves(assumeIndependent bool) (*PlanWaves, error) {
	current, err := p.Plan()
	if err != nil {
		return nil, err
	}
	opts := p.WaveOptions()
	opts.AssumeIndependent = assumeIndependent
	schedule := current.Waves(opts)
	waves := &PlanWaves{Waves: schedule.Waves, Held: HeldItems(current), Findings: p.planProblems(current)}
	for _, d := range schedule.Deferred {
		reason := d.Conflict.String()
		if d.Conflict.Reason == prd.Waits {
			reason += ", " + whyInNoWave(current, d.After)
		}
		waves.Deferred = append(waves.Deferred, PlanDeferral{Item: d.Item, After: d.After, Reason: reason, Cause: d.Conflict.Reason, On: d.Conflict.On})
	}
	return waves, nil
}

// PlanStatus is the plan at a glance.
type PlanStatus struct {
	Sources    []string `json:"sources"`
	Total      int      `json:"total"`
	Done       int      `json:"done"`
	InProgress []string `json:"in_progress"`
	// Unlanded holds the finished items whose work the base lacks.
	Unlanded []claims.Unlanded `json:"unlanded"`
	// Lost holds the items that are open again, and OnHold those that no agent is started for.
	Lost   []string `json:"lost"`
	OnHold []string `json:"on_hold"`
	// Ready holds the items that can start now, best first.
	Ready []string `json:"ready"`
	// Faults counts the errors and warnings about open work that plan check shows.
	Faults int `json:"faults"`
	// Error says why the plan cannot be read.
	Error string `json:"error"`
}

// PlanStatus sums the plan up.
func (p *Project) PlanStatus() PlanStatus {
	current, err := p.Plan()
	if err != nil {
		return PlanStatus{Error: err.Error()}
	}
	status := PlanStatus{Sources: current.Sources, Total: len(current.Items)}
	states := p.States(current)
	for _, item := range current.Items {
		if item.Done() {
			status.Done++
		}
		switch it := states[item.ID]; it.State {
		case claims.InProgress:
			status.InProgress = append(status.InProgress, item.ID)
		case claims.Finished:
			status.Unlanded = append(status.Unlanded, it.Unlanded())
		case claims.Lost:
			status.Lost = append(status.Lost, item.ID)
		case claims.Held:
			status.OnHold = append(status.OnHold, item.ID)
		}
	}
	for _, item := range current.Next(p.WaveOptions()) {
		status.Ready = append(status.Ready, item.ID)
	}
	if s, err := p.planSubject(); err == nil { // Status reports that failure itself
		for _, fault := range p.settle(s, plan.Gate, plan.OpenFaults(s.Inputs, current)) {
			if fault.Level != Note {
				status.Faults++
			}
		}
	}
	return status
}
