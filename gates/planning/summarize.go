package planning

import (
	"gitgm/gates"
	"gitgm/gates/claims"
	"gitgm/gates/internal/rules/plan"
	"gitgm/prd"
)

// Summary counts and lists the plan's items by state.
type Summary struct {
	// Name is that of another tool's plan.
	Name       string   `json:"name,omitempty"`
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

// Summarize sums the plan up.
func Summarize(p *gates.Project) Summary {
	current, err := p.Plan()
	if err != nil {
		return Summary{Error: err.Error()}
	}
	summary := Summary{Name: p.PlanName(), Sources: current.Sources, Total: len(current.Items)}
	states := p.Claims().States(current)
	for _, item := range current.Items {
		if item.Done() {
			summary.Done++
		}
		switch it := states[item.ID]; it.State {
		case claims.InProgress:
			summary.InProgress = append(summary.InProgress, item.ID)
		case claims.Finished:
			summary.Unlanded = append(summary.Unlanded, it.Unlanded())
		case claims.Lost:
			summary.Lost = append(summary.Lost, item.ID)
		case claims.Held:
			if item.Held.Reason != prd.NotWork {
				summary.OnHold = append(summary.OnHold, item.ID)
			}
		}
	}
	for _, item := range current.Next(p.Config().WaveOptions()) {
		summary.Ready = append(summary.Ready, item.ID)
	}
	if s, err := planSubject(p); err == nil { // status reports that failure itself
		for _, fault := range gates.Grade(s, plan.Gate, plan.OpenFaults(s.Inputs, current)) {
			if fault.Level != gates.Note {
				summary.Faults++
			}
		}
	}
	return summary
}

// InProgressUnclaimed lists the items that only the plan's file has in progress.
func InProgressUnclaimed(p *gates.Project, of *prd.Plan) []string {
	var ids []string
	states := p.Claims().States(of)
	for _, item := range of.Items {
		it := states[item.ID]
		if it.State == claims.InProgress && it.Lane == "" {
			ids = append(ids, item.ID)
		}
	}
	return ids
}
