package gate

import (
	"errors"
	"slices"

	"gitgm/gates/internal/once"
	"gitgm/gates/ledger"
	"gitgm/gitops"
)

// View says which content of a lane is judged.
type View int

// The views.
const (
	Worktree View = iota // everything since the base, committed or not
	Index                // what is about to be committed
	Commits              // a range, a branch or a pull request, whatever is checked out
	Edit                 // what an agent is about to write
)

// Stage says how much the lane claims to have done. Each stage includes those before it.
type Stage int

// The stages.
const (
	Working   Stage = iota // uncommitted files are normal
	Stopping               // the work must be saved
	Finishing              // the item must be done
)

// Finish says what is being finished, at the stage Finishing.
type Finish struct {
	// Item is the item's id. When empty it is the lane's earliest claim, if any.
	Item string
	// NoChange says why the item needed no commit.
	NoChange string
	// BeforeCommand leaves the item's verify command out, for a caller that is about to run it.
	BeforeCommand bool
	// Without names the uncommitted and ignored files that the command has just run without.
	Without []string
	// Earlier, when not nil, is the item's finish in this lane. What the lane has done since is judged.
	Earlier *ledger.FinishEvent
	// ReadOnly is set by read-only callers. A verify command that was not run, or a missing NoChange, is then no error.
	ReadOnly bool
}

// Subject is what a gate judges.
type Subject struct {
	*Inputs
	View   View
	Stage  Stage
	Finish Finish
	// Lane has the content that is judged: under Index, the index.
	Lane *gitops.Lane
	// Before is the lane without Changes. It is nil when they are all of the lane's.
	Before *gitops.Lane
	// Changes are what is judged, less the paths that the settings ignore.
	Changes []gitops.Change
	// Others are the lanes to compare with.
	Others []*gitops.Lane
	// Owns, when not nil, picks one agent's paths in a worktree that several share.
	Owns  func(path string) bool
	Agent Agent
	// Hurried is set when an agent waits for advice. A gate may then leave part of a large lane out, and says so.
	Hurried bool
	Range   Range

	shared once.Values
}

// Range is set when the subject is A..B. Its Lane then has A for a base.
type Range struct {
	IsSet bool
	// Whole is the lane that holds B, if any.
	Whole *gitops.Lane
}

// Resolving reports whether the subject is the commit or edit that carries a merge, a rebase or the like forward.
func (s *Subject) Resolving() bool {
	isOneStep := s.View == Index || s.View == Edit
	isMidOperation := s.Lane.Worktree.Operation != "" || s.Lane.Worktree.Squashing
	return isOneStep && isMidOperation
}

// On reports whether any of the rules is worth running. An agent that waits for advice on a large lane hears only of errors.
func (s *Subject) On(rules ...*Rule) bool {
	if !s.Hurried || len(s.Changes) < ManyFiles {
		return s.Inputs.On(rules...)
	}
	return slices.ContainsFunc(rules, func(rule *Rule) bool { return s.Level(rule) == Error })
}

// IsOwn reports whether a path is among those that the subject answers for.
func (s *Subject) IsOwn(path string) bool { return s.Owns == nil || s.Owns(path) }

// Check is one part of a gate.
type Check func(*Subject) ([]Finding, error)

// RunAll gathers the findings of checks. One that fails does not stop the others.
func (s *Subject) RunAll(checks ...Check) ([]Finding, error) {
	var findings []Finding
	var failures []error
	for _, check := range checks {
		found, err := check(s)
		findings = append(findings, found...)
		failures = append(failures, err)
	}
	return findings, errors.Join(failures...)
}

// NewSubject sets some changes of a lane against those of these lanes that are its rivals.
func NewSubject(inputs *Inputs, view View, lane *gitops.Lane, changes []gitops.Change, lanes []*gitops.Lane) *Subject {
	return &Subject{
		Inputs: inputs, View: view, Lane: lane,
		Changes: slices.DeleteFunc(slices.Clone(changes), func(c gitops.Change) bool { return inputs.Config.Ignores(c.Path) }),
		Others:  slices.DeleteFunc(slices.Clone(lanes), func(other *gitops.Lane) bool { return !lane.Rivals(other) }),
	}
}
