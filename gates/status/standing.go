package status

import (
	"slices"

	"gitgm/gates"
	"gitgm/gates/internal/rules/overlap"
	"gitgm/gates/mergeorder"
	"gitgm/gates/saving"
	"gitgm/gates/tested"
	"gitgm/gitops"
)

// Standing is the one word for how near a lane is to landing.
type Standing string

// The standings.
const (
	LongLived Standing = "long-lived"
	Broken    Standing = "broken"
	Conflict  Standing = "conflict"
	Working   Standing = "working"
	Refused   Standing = "refused"
	Unchecked Standing = "unchecked"
	Waits     Standing = "waits"
	Ready     Standing = "ready"
)

// verdict is a lane's standing, and the reason for it.
type verdict struct {
	lane              *gitops.Lane
	standing          Standing
	needs             string
	conflictsWithBase bool
	// isClean is set when no gate has found anything in the lane's work that would keep it from landing.
	isClean bool
	// isNamed is set where the landing would be given the lane by name.
	isNamed bool
	// left is why the merge order leaves the lane out, if it does.
	left mergeorder.Reason
	// turn is a ready lane's place in the merge order, and after is what must land before it.
	turn  int
	after []mergeorder.Reason
}

// verdictOn goes by what is cheap to know of a lane alone. One that it calls ready has still to pass holdBack.
func verdictOn(s *gates.Subject) *verdict {
	v := &verdict{lane: s.Lane, standing: Ready, conflictsWithBase: overlap.ConflictsWithBase(s)}
	failures := overlap.Failures(s)
	// That the base has moved is no reason to think that the lanes now pass.
	unanswered := slices.IndexFunc(failures, func(f tested.Failure) bool { return len(f.Changed) == 0 })
	switch {
	case s.Lane.OnBase():
		v.standing = Working
	case s.IsLongLived(s.Lane.Branch):
		v.standing = LongLived
	case slices.ContainsFunc(failures, tested.Failure.Stands):
		v.standing = Broken
	case v.conflictsWithBase:
		v.standing = Conflict
	case isAtWork(s):
		v.standing = Working
	case unanswered >= 0:
		v.hold(Unchecked, overlap.NeedsOf(s, failures[unanswered]))
	}
	return v
}

func (v *verdict) hold(standing Standing, needs string) {
	v.standing = standing
	v.needs = needs
}

// isAtWork picks the lanes whose rows say enough of why they are not ready.
func isAtWork(s *gates.Subject) bool {
	lane := s.Lane
	if len(lane.Commits) == 0 || lane.Worktree.Operation != "" || s.Claims.HasAny(lane) {
		return lane.Problem == nil
	}
	return saving.HasUncommittedWork(s.Inputs, lane)
}
