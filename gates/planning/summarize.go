package planning

import (
	"gitgm/gates"
	"gitgm/gates/claims"
	"gitgm/gates/internal/rules/plan"
)

// Summary is the plan at a glance.
type Summary struct {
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
	status := Summary{Sources: current.Sources, Total: len(current.Items)}
	states := p.Claims().States(current)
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
	for _, item := range current.Next(p.Config().WaveOptions()) {
		status.Ready = append(status.Ready, item.ID)
	}
	if s, err := planSubject(p); err == nil { // Status reports that failure itself
		for _, fault := range p.Grade(s, plan.Gate, plan.OpenFaults(s.Inputs, current)) {
			if fault.Level != gates.Note {
				status.Faults++
			}
		}
	}
	return status
}
