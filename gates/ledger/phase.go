package ledger

import (
	"errors"
	"slices"

	"gitgm/gitops"
)

// Phase is how far a lane has come with its task.
type Phase string

// The phases, in order.
const (
	PhasePlan     Phase = "plan"
	PhaseExecute  Phase = "execute"
	PhaseEmit     Phase = "emit"
	PhaseVerify   Phase = "verify"
	PhaseComplete Phase = "complete"
)

// Phases lists the phases in order.
func Phases() []Phase { return []Phase{PhasePlan, PhaseExecute, PhaseEmit, PhaseVerify, PhaseComplete} }

// Before reports whether a phase comes before another.
func (p Phase) Before(other Phase) bool {
	return slices.Index(Phases(), p) < slices.Index(Phases(), other)
}

// PhaseChange moves a lane to a phase.
type PhaseChange struct {
	Phase Phase `json:"phase"`
	// Why is set when the lane was sent back.
	Why string `json:"why,omitempty"`
}

// EventType is "phase".
func (PhaseChange) EventType() string { return "phase" }

// PhaseOf returns a lane's phase, and whether it has ever entered one. It is plan at first, and again with the next claim after complete.
func (l *Ledger) PhaseOf(lane *gitops.Lane) (now Entry[PhaseChange], entered bool, err error) {
	now, entered, err = Latest[PhaseChange](l, lane)
	if now.Body.Phase == PhaseComplete {
		claim, ok, _ := Latest[Claim](l, lane) // the phase came from the same ledger
		if ok && now.compare(claim.Event) < 0 {
			now = Entry[PhaseChange]{Event: claim.Event}
		}
	}
	if !slices.Contains(Phases(), now.Body.Phase) {
		now.Body.Phase = PhasePlan
	}
	return now, entered, err
}

// Unknown names an assumption. It replaces an earlier one of its name.
type Unknown struct {
	Name   string `json:"name"`
	Expect string `json:"expect"`
}

// EventType is "unknown".
func (Unknown) EventType() string { return "unknown" }

// Witness is a command that git gm ran to settle an unknown. Its output is not kept.
type Witness struct {
	Name string `json:"name"`
	// Settles is the id of the unknown's event, so that a witness never counts for another expectation.
	Settles string `json:"settles"`
	// Command is known only in the clone that ran it. The ledger fills in Program, which all clones know.
	Command  string `json:"command"`
	Program  string `json:"program,omitempty"`
	ExitCode int    `json:"exit_code"`
	Passed   bool   `json:"passed"`
}

// EventType is "witness".
func (Witness) EventType() string { return "witness" }

// Assumption is an unknown as it stands.
type Assumption struct {
	ID string `json:"-"`
	Unknown
	// State is "open" or "witnessed".
	State string `json:"state"`
	// Command and Program are those of the last witness.
	Command  string `json:"command"`
	Program  string `json:"program,omitempty"`
	Failures int    `json:"failures"`
}

const stateOpen, stateWitnessed = "open", "witnessed"

// IsOpen reports whether no witness has passed, or one has failed since.
func (a Assumption) IsOpen() bool { return a.State == stateOpen }

// Unknowns returns a lane's unknowns, oldest first.
func (l *Ledger) Unknowns(lane *gitops.Lane) ([]Assumption, error) {
	named, errNamed := Of[Unknown](l, lane)
	witnesses, errWitnesses := Of[Witness](l, lane)
	var all []Assumption
	for _, unknown := range named {
		a := Assumption{ID: unknown.ID, Unknown: unknown.Body, State: stateOpen}
		for _, witness := range witnesses {
			if witness.Body.Settles != a.ID {
				continue
			}
			a.Command = witness.Body.Command
			a.Program = witness.Body.Program
			a.State = stateWitnessed
			if !witness.Body.Passed {
				a.State = stateOpen
				a.Failures++
			}
		}
		all = append(slices.DeleteFunc(all, func(old Assumption) bool { return old.Name == a.Name }), a)
	}
	return all, errors.Join(errNamed, errWitnesses)
}

// Scrubbed returns text as an event would hold it: with no likely secret and no absolute path.
func (l *Ledger) Scrubbed(text string) string { return l.scrub(text) }
