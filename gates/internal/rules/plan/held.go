package plan

import (
	"fmt"

	"gitgm/gates/internal/gate"
	"gitgm/gates/plansource"
	"gitgm/prd"
)

// HeldItems reports each held item as a note, and warns of work that waits for one that is set aside.
func HeldItems(p *prd.Plan) []gate.Finding {
	var findings []gate.Finding
	for _, item := range p.Items {
		// An unknown status is among the plan's problems, and what is no task needs no word.
		if item.IsHeld() && item.Held.Reason != prd.UnknownStatus && item.Held.Reason != prd.NotWork {
			findings = append(findings, gate.Finding{
				Rule: Held.ID, Level: gate.Note, Path: item.Held.File, Line: item.Held.Line,
				Message: fmt.Sprintf("%s is held: it is %s", item.ID, item.Held), Next: plansource.LiftHold(p, item),
			})
		}
		if item.Done() || item.IsSetAside() {
			continue
		}
		for _, id := range p.Waiting(item.ID) {
			if before, _ := p.Item(id); before.IsSetAside() {
				findings = append(findings, gate.Finding{
					Rule: Held.ID, Path: item.Source, Line: item.Line, Related: []gate.Related{placeOf(item), placeOf(before)},
					Message: fmt.Sprintf("%s cannot start: it waits for %s, which is %s", item.ID, id, before.Held), Next: plansource.GoOnWithout(p, item, before),
				})
			}
		}
	}
	return findings
}
