package plansource

import (
	"fmt"

	"gitgm/gates/step"
	"gitgm/prd"
)

// WithdrawnError is a started item that the plan no longer asks for.
type WithdrawnError struct {
	Item string
	// Held is the zero Hold for an item that is not in the plan.
	Held prd.Hold
}

// Withdrawn returns nil if a plan still asks for an item.
func Withdrawn(plan *prd.Plan, id string) *WithdrawnError {
	item, inPlan := plan.Item(id)
	// Any other hold only keeps agents from starting it.
	if inPlan && !item.IsSetAside() {
		return nil
	}
	return &WithdrawnError{Item: id, Held: item.Held}
}

// Cause says what became of the item.
func (e *WithdrawnError) Cause() string {
	if e.Held.Reason == "" {
		return e.Item + " is no longer in the plan"
	}
	return fmt.Sprintf("%s is %s", e.Item, e.Held)
}

// Next is the way on for the lane that has the item.
func (e *WithdrawnError) Next() step.Step {
	return step.Say("give it up, which leaves the lane's work as it is").Run(step.GM("release", e.Item))
}

func (e *WithdrawnError) Error() string { return fmt.Sprintf("%s; %s", e.Cause(), e.Next()) }

// CheckWanted refuses to finish a started item that the plan no longer asks for, or when it cannot be told what the base asks.
func (s *Source) CheckWanted(id string, started bool) error {
	view, err := s.Here()
	if err != nil {
		return err
	}
	if view.Unread != nil {
		return fmt.Errorf("%w\n%s", view.Unread, view.Unread.Next.Line())
	}
	if withdrawn := Withdrawn(view.WithClaimed(), id); withdrawn != nil && started {
		return withdrawn
	}
	return nil
}

// ToFinish returns an item with all the proof that the current lane owes for it, whether or not it has started it.
func (s *Source) ToFinish(item prd.Item) prd.Item {
	view, err := s.Here()
	if err != nil {
		return item // the item was read through it
	}
	held, inPlan := view.HeldTo(item.ID).Item(item.ID)
	if !inPlan {
		return item
	}
	held.Status = item.Status
	held.Changed = item.Changed
	return held
}
