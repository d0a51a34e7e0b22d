package planning

import (
	"slices"

	"gitgm/gates"
	"gitgm/prd"
)

// Schedule is the schedule of what is left.
type Schedule struct {
	Waves    [][]string      `json:"waves"`
	Deferred []Deferral      `json:"deferred"`
	Held     []HeldItem      `json:"held"`
	Findings []gates.Finding `json:"findings"`
	// Share is nil unless sharing some files would make for fewer waves.
	Share *Sharing `json:"share,omitempty"`
}

// Deferral says why an item comes after another.
type Deferral struct {
	Item   string     `json:"item"`
	After  string     `json:"after"`
	Reason string     `json:"reason"`
	Cause  prd.Reason `json:"cause"`
	// On is the path, pattern or resource that the two share.
	On string `json:"on"`
}

// Waves schedules what is left of the plan.
func Waves(p *gates.Project, assumeIndependent bool) (*Schedule, error) {
	current, err := p.Plan()
	if err != nil {
		return nil, err
	}
	opts := p.Config().WaveOptions()
	opts.AssumeIndependent = assumeIndependent
	schedule := current.Waves(opts)
	waves := &Schedule{Waves: schedule.Waves, Held: HeldItems(current), Findings: planProblems(p, current)}
	for _, d := range schedule.Deferred {
		reason := d.Conflict.String()
		if d.Conflict.Reason == prd.Waits {
			reason += ", " + whyInNoWave(current, d.After)
		}
		waves.Deferred = append(waves.Deferred, Deferral{Item: d.Item, After: d.After, Reason: reason, Cause: d.Conflict.Reason, On: d.Conflict.On})
	}
	if slices.ContainsFunc(waves.Deferred, func(d Deferral) bool { return d.Cause == prd.SameFile }) {
		waves.Share, err = adviseSharing(p, current, opts, len(schedule.Waves))
	}
	return waves, err
}

// whyInNoWave follows the id of an item that another waits for in vain.
func whyInNoWave(of *prd.Plan, id string) string {
	switch item, known := of.Item(id); {
	case !known:
		return "which names no item"
	case item.IsHeld():
		return "which is held"
	}
	return "which cannot start either"
}
