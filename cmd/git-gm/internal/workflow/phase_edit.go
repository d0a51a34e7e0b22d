package workflow

import (
	"fmt"
	"slices"

	"gitgm/gates"
	"gitgm/gates/ledger"
	"gitgm/gates/step"
)

// EarlyEdit says why source code may not be edited yet.
type EarlyEdit struct {
	Why  string
	Next step.Step
}

// CheckEditPhase returns nil if these paths may be edited now.
// Only strict refuses an edit, and only of source code before the phase emit.
func CheckEditPhase(project *gates.Project, paths []string) (*EarlyEdit, error) {
	if !project.Config().Strict() || !slices.ContainsFunc(paths, project.IsSource) {
		return nil, nil
	}
	status, err := Phase(project)
	if err != nil {
		return nil, err
	}
	// A witness that fails opens its unknown again, in any phase.
	open, err := checkPhaseGuards(project, ledger.PhaseEmit)
	isEarly := status.Phase.Before(ledger.PhaseEmit)
	if err != nil || !isEarly && open.OK {
		return nil, err
	}
	if !isEarly {
		return &EarlyEdit{"source edits wait until no unknown is open; " + open.Findings[0].Message, open.Findings[0].Next}, nil
	}
	why := fmt.Sprintf("source edits wait for the phase emit, and this lane is in %s", status.Phase)
	if status.Why != "" {
		why += " because " + status.Why
	}
	emit := step.GM("phase", "emit")
	if !open.OK {
		return &EarlyEdit{why + "; " + open.Findings[0].Message, open.Findings[0].Next.Then(emit)}, nil
	}
	name := step.Join(step.Say("name each assumption with "), step.GM("unknown", "add"), step.Say(", and when none is open"))
	return &EarlyEdit{why, name.Run(emit)}, nil
}
