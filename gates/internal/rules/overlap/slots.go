package overlap

import (
	"fmt"

	"gitgm/gates/internal/code/breaks"
	"gitgm/gates/internal/gate"
	"gitgm/gates/step"
	"gitgm/gitops"
)

// sameSlots finds the places in a series, such as a field's number, that another lane takes too.
func sameSlots(s *gate.Subject) ([]gate.Finding, error) {
	if !s.On(Sequence) || len(s.Others) == 0 {
		return nil, nil
	}
	return findBreaks(s, breaks.Slots, func(other *gitops.Lane, found breaks.Break) gate.Finding {
		what, next := describeSlot(found.Slot)
		standing := s.Against(other, found.Ours.Path, found.Theirs.Path)
		finding := gate.Finding{
			Rule: Sequence.ID, Level: standing.Limit(), Path: found.Ours.Path, Line: found.Ours.Line,
			Message: fmt.Sprintf("%s takes %s too, for %s", other.Name, what, found.Slot.TheirHolder),
			Next:    next.Or(gate.Allow(Sequence, found.Ours.Path)),
			Related: []gate.Related{{Lane: other.Name, Path: found.Theirs.Path, Line: found.Theirs.Line}},
		}
		if standing.Rank == gate.First {
			finding.Next = step.Say("go on: this lane came first, so %s should give way", other.Name)
		}
		return finding
	})
}

func describeSlot(slot breaks.Slot) (what string, next step.Step) {
	if slot.Series == breaks.AlembicRevisions {
		return "the place after revision " + slot.Value, step.Say("build on that lane, and set down_revision to its revision")
	}
	return fmt.Sprintf("number %s of %s", slot.Value, slot.Scope), step.Say("give %s a number that neither lane has", slot.OurHolder)
}
