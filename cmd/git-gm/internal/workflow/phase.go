package workflow

import (
	"fmt"
	"slices"
	"strings"

	"gitgm/gates"
	"gitgm/gates/ledger"
	"gitgm/gitops"
)

// PhaseStatus is a lane's phase, with the verdict on a move to another.
type PhaseStatus struct {
	Phase ledger.Phase `json:"phase"`
	// Why is set when the lane was sent back to this phase.
	Why string `json:"why"`
	// Entered is false for a lane that has never used phases.
	Entered bool `json:"entered"`
	gates.Result
}

// Phase returns the current lane's phase.
func Phase(project *gates.Project) (*PhaseStatus, error) {
	lane, err := project.CurrentLane()
	if err != nil {
		return nil, err
	}
	now, entered, err := project.Ledger().PhaseOf(lane)
	return &PhaseStatus{Phase: now.Body.Phase, Why: now.Body.Why, Entered: entered, Result: gates.Result{OK: true}}, err
}

// MovePhase moves the current lane to a phase. Going back is always allowed; going on must pass each guard on the way.
func MovePhase(project *gates.Project, name string) (*PhaseStatus, error) {
	to := ledger.Phase(strings.ToLower(name))
	if !slices.Contains(ledger.Phases(), to) {
		return nil, fmt.Errorf("unknown phase %q: the phases are plan, execute, emit, verify and complete", name)
	}
	status, err := Phase(project)
	if err != nil {
		return nil, err
	}
	result, err := checkPhaseGuards(project, to)
	if err != nil {
		return nil, err
	}
	project.Repo().Store.Logger("phase").Debug("judged a move", "from", status.Phase, "to", to, "ok", result.OK, "findings", len(result.Findings))
	status.Result = *result
	if !result.OK || status.Entered && status.Phase == to {
		return status, nil
	}
	_, err = project.Record(ledger.PhaseChange{Phase: to})
	return &PhaseStatus{Phase: to, Entered: true, Result: *result}, err
}

// checkPhaseGuards returns what stands between the current lane and a phase.
func checkPhaseGuards(project *gates.Project, to ledger.Phase) (*gates.Result, error) {
	if to.Before(ledger.PhaseEmit) {
		return gates.NewResult(nil), nil
	}
	lane, err := project.CurrentLane()
	if err != nil {
		return nil, err
	}
	result, err := project.OpenUnknowns(lane)
	if err != nil || !result.OK || to != ledger.PhaseComplete {
		return result, err
	}
	return project.Check(gates.CheckOptions{Stage: gates.Finishing})
}

// BackToPlan sends the current lane back to plan, as when an edit turns out to be a duplicate.
// Why is a clause: "an edit repeated backoff.Do". It reports false for a lane that is in plan, or uses no phases.
func BackToPlan(project *gates.Project, why string) (bool, error) {
	lane, err := project.CurrentLane()
	if err != nil {
		return false, err
	}
	events, err := project.Ledger().AppendIf(lane, func() ([]ledger.Body, error) { return backToPlanEvent(project.Ledger(), lane, why) })
	project.Repo().Store.Logger("phase").Debug("sent back to plan", "lane", lane.Name, "why", why, "moved", len(events) > 0)
	return len(events) > 0, err
}

// backToPlanEvent returns the event that sends a lane back to plan, if it has gone on from there.
func backToPlanEvent(l *ledger.Ledger, lane *gitops.Lane, why string) ([]ledger.Body, error) {
	now, _, err := l.PhaseOf(lane)
	if err != nil || now.Body.Phase == ledger.PhasePlan {
		return nil, err
	}
	return []ledger.Body{ledger.PhaseChange{Phase: ledger.PhasePlan, Why: why}}, nil
}
