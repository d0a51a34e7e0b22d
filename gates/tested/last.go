package tested

import (
	"slices"
	"time"

	"gitgm/gitops"
)

// Run is the last try or land that had something to test.
type Run struct {
	Time time.Time `json:"time"`
	// IsTry is false for a landing.
	IsTry bool       `json:"is_try,omitempty"`
	Base  gitops.OID `json:"base"`
	// Test has the command, with no lanes. It has a log if the base failed alone.
	Test      Break `json:"test"`
	BaseFails bool  `json:"base_fails,omitempty"`
	// Tried are all the lanes that were merged. Passed and Failed name them, unless the base failed.
	Tried  []Side   `json:"tried,omitempty"`
	Passed []string `json:"passed,omitempty"`
	Failed []string `json:"failed,omitempty"`
	// Unmerged names the lanes that could not be merged with the others.
	Unmerged []string `json:"unmerged,omitempty"`
}

// run is nil for a landing that tested nothing.
func (o Outcome) run() *Run {
	baseFails := o.FailingBase != ""
	hasTested := o.IsTry || baseFails || len(o.Tried) > 0
	if o.Test == "" || !hasTested {
		return nil
	}
	test := Break{Command: o.Test, Typed: o.isTyped(), Log: o.BaseLog, LogFile: o.BaseLogFile}
	run := &Run{Time: time.Now().UTC(), IsTry: o.IsTry, Base: o.Base, Test: test.redacted(), BaseFails: baseFails, Tried: o.Tried, Unmerged: o.Unmerged}
	if baseFails {
		return run
	}
	for _, side := range o.Tried {
		// A break's last lane is the one that failed after the others.
		endsInSide := func(b Break) bool { return side.among(b.Lanes) == len(b.Lanes)-1 }
		if slices.ContainsFunc(o.Breaks, endsInSide) {
			run.Failed = append(run.Failed, side.Lane)
		} else {
			run.Passed = append(run.Passed, side.Lane)
		}
	}
	return run
}

// Drift is what has happened since a run. With none, the run would give the same result now.
type Drift struct {
	// Changed, Landed and Gone name lanes that it tried.
	Changed   []string `json:"changed"`
	Landed    []string `json:"landed"`
	Gone      []string `json:"gone"`
	BaseMoved bool     `json:"base_moved"`
}

// DriftOf holds a run against the repository as it is now.
func (now Present) DriftOf(run *Run) Drift {
	tip := now.tip()
	drift := Drift{BaseMoved: run.Base != now.Base.ID}
	for _, side := range run.Tried {
		lane := side.find(now.Lanes)
		switch {
		case lane != nil && now.isAsTested(side, lane):
		case tip != run.Base && side.hasLanded(now.Repo, tip):
			drift.Landed = append(drift.Landed, side.Lane)
		case lane == nil:
			drift.Gone = append(drift.Gone, side.Lane)
		default:
			drift.Changed = append(drift.Changed, lane.Name)
		}
	}
	return drift
}
