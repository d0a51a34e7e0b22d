package claims

import (
	"fmt"
	"slices"

	"gitgm/gates/ledger"
	"gitgm/gitops"
	"gitgm/gitops/landed"
	"gitgm/prd"
)

// State is where an item is in its life.
type State string

// The states.
const (
	Pending    State = "pending"
	Held       State = "held"
	InProgress State = "in_progress"
	// Finished work is not known to be in the base.
	Finished State = "finished"
	// Landed work is in the base.
	Landed State = "landed"
	// Lost work was finished, and is on no branch and not in the base. The item is open again.
	Lost State = "lost"
	// Done is complete, with no work to look for.
	Done State = "done"
)

// Status is the plan's own word for the state.
func (s State) Status() prd.Status {
	switch s {
	case Finished, Landed, Done:
		return prd.Completed
	case InProgress:
		return prd.InProgress
	}
	return prd.Pending
}

// Cause is the evidence behind a state, where there is more to say.
type Cause int

// The causes.
const (
	Plain Cause = iota
	// Changed work landed with small changes.
	Changed
	// Partly means that the base has only some of the work.
	Partly
	// WentOn means that the work's lane has committed more for the item since the finish.
	WentOn
	// Reverted work was in the base.
	Reverted
	// Elsewhere means that no branch of this clone has the work, and another clone's may.
	Elsewhere
	// Unreadable history keeps us from telling whether the base has the work.
	Unreadable
	// Untraceable work has a finish with no fingerprint, and its commit is gone.
	Untraceable
	// NoChange was needed.
	NoChange
	// Reopened work was asked for again by the plan's own tool.
	Reopened
)

// Item is the state of one item, with its evidence.
type Item struct {
	ID    string
	State State
	Cause Cause
	// Lane holds the claim, or the finished work.
	Lane string
	// Commit holds the work: in a lane when it is Finished, and in the base when it has Landed. It is empty where this clone has none.
	Commit gitops.OID
	// Finish is the one that the state rests on, if any.
	Finish *ledger.FinishEvent

	hold    prd.Hold
	landing landed.Landing
	keeper  landed.Tip
	work    *landed.Fingerprint
}

// IsFinished reports whether a finish in the ledger completes the item.
func (it Item) IsFinished() bool { return it.Finish != nil && it.State.Status() == prd.Completed }

// Revert is the base's commit that took the item's work out, while the item is Lost for that.
func (it Item) Revert() gitops.OID {
	if it.Cause != Reverted {
		return ""
	}
	return it.landing.Commit
}

// Why says in a clause what the state alone does not. It is empty if there is nothing.
func (it Item) Why() string {
	shown := it.landing.Commit.Short()
	switch {
	case it.State == Held:
		return it.hold.String()
	case it.Cause == Changed:
		return "it landed with changes, in " + shown
	case it.Cause == WentOn:
		return fmt.Sprintf("its finish was of %s, and %s has later commits", it.Commit.Short(), it.Lane)
	case it.Cause == Reverted:
		return "its work was reverted in " + shown
	case it.Cause == Partly && it.State == Lost:
		return fmt.Sprintf("the base has only part of its work, in %s, and no branch has the rest", shown)
	case it.Cause == Partly:
		return "the base has part of its work, in " + shown
	case it.Cause == Elsewhere:
		return "no branch in this clone has its work"
	case it.Cause == Unreadable:
		return "cannot tell whether the base has its work: " + it.landing.Doubt
	case it.Cause == Untraceable:
		return "cannot tell whether the base has its work: its finish is an old one, and records too little"
	case it.Cause == NoChange:
		return "it needed no change: " + it.Finish.NoChange
	case it.Cause == Reopened:
		return "the plan has opened it again since it was finished in " + it.Finish.Lane
	case it.State == Lost:
		return fmt.Sprintf("it was finished in %s, and that work (%s) is on no branch and not in the base", it.Finish.Lane, it.Finish.Commit.Short())
	}
	return ""
}

// States holds the items of a plan, by id.
type States map[string]Item

// over lays the states, and what each claim's lane has changed, over a plan.
// An open item also waits for whatever its finished dependencies do, such as work that was lost since.
func (s States) over(written *prd.Plan, changed map[string][]string) *prd.Plan {
	progress := prd.Progress{Status: map[string]prd.Status{}, Changed: changed}
	for id, it := range s {
		if it.State != Pending && it.State != Held {
			progress.Status[id] = it.State.Status()
		}
	}
	plan := written.With(progress)
	isUndermined := func(item prd.Item) bool { return s[item.ID].IsFinished() && len(plan.Waiting(item.ID)) > 0 }
	if !slices.ContainsFunc(plan.Items, isUndermined) {
		return plan
	}
	for i, item := range plan.Items {
		if !item.Done() {
			plan.Items[i].BlockedBy = slices.Concat(item.BlockedBy, s.openBelow(plan, item))
		}
	}
	return plan
}

// openBelow lists the open items that an item waits for only through finished ones.
func (s States) openBelow(plan *prd.Plan, item prd.Item) []string {
	var open []string
	seen := map[string]bool{item.ID: true}
	for queue := slices.Clone(item.BlockedBy); len(queue) > 0; queue = queue[1:] {
		below, _ := plan.Item(queue[0])
		if seen[below.ID] || !s[below.ID].IsFinished() {
			continue
		}
		seen[below.ID] = true
		queue = append(queue, below.BlockedBy...)
		for _, id := range plan.Waiting(below.ID) {
			if !seen[id] && !slices.Contains(item.BlockedBy, id) {
				open = append(open, id)
			}
			seen[id] = true
		}
	}
	return open
}

// Unlanded is a finished item whose work has not reached the base.
type Unlanded struct {
	Item string `json:"item"`
	Lane string `json:"lane"`
	// Commit holds the work. It is empty when this clone has not fetched it.
	Commit gitops.OID `json:"commit"`
}

// Unlanded is the item as reports list it while it is Finished.
func (it Item) Unlanded() Unlanded { return Unlanded{Item: it.ID, Lane: it.Lane, Commit: it.Commit} }
