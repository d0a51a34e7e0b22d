package scope

import (
	"fmt"

	"gitgm/gates/internal/gate"
	"gitgm/gates/ledger"
	"gitgm/gates/step"
)

// displaced tells a lane that another tool has given the id of its item to other work, as when it numbers a plan anew.
func displaced(s *gate.Subject) []gate.Finding {
	if s.View == gate.Commits {
		return nil
	}
	claim, found := s.Claims.Displaced(s.Lane)
	if !found {
		return nil
	}
	finding := gate.Finding{
		Rule: Withdrawn.ID, Message: fmt.Sprintf("this lane started %s, which now names another task", claim.Item),
		Next: step.Say("if its task is still wanted, start that here under its present id").Run(step.GM("plan", "list")),
	}
	written, _ := s.Plans.Chosen().Written() // the claim was held against it
	for _, item := range written.Items {
		moved := ledger.TaskOf(item)
		moved.Item = claim.Item
		if claim.IsOf(moved) {
			finding.Next = step.Say("its task is %s now", item.ID).Run(step.GM("start", item.ID))
		}
	}
	return []gate.Finding{finding}
}
