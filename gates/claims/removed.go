package claims

import (
	"fmt"
	"slices"

	"gitgm/gates/ledger"
	"gitgm/prd"
)

// RemovedNeeds says which dependencies of an item were deleted from the plan while the base still lacks their work.
// The plan takes a deleted item for a finished one.
func (t *Tracker) RemovedNeeds(plan *prd.Plan, item prd.Item) []string {
	var notices []string
	for _, id := range item.BlockedBy {
		if _, inPlan := plan.Item(id); inPlan {
			continue
		}
		if lane := t.laneWithWorkOf(id); lane != "" {
			notices = append(notices, fmt.Sprintf("%s waited for %s, which is no longer in the plan, and may lack the work that %s did on that", item.ID, id, lane))
		}
	}
	return notices
}

// laneWithWorkOf names the lane that has claimed an id, or has finished it and is not in the base.
func (t *Tracker) laneWithWorkOf(id string) string {
	events := t.Ledger.EventsOn(id)
	if i := slices.IndexFunc(events, ledger.ItemEvent.IsClaim); i >= 0 {
		return events[i].Lane
	}
	standing, _ := t.Ledger.Finishes(id) // the ledger gate reports a failure
	var finishes []finish
	for _, event := range standing[id] {
		finishes = append(finishes, finish{event, prd.Item{ID: id}})
	}
	if len(finishes) == 0 {
		return ""
	}
	last := finishes[len(finishes)-1]
	if state := t.traceOnce(finishes)[last.ID].State; state == Finished || state == Lost {
		return last.Lane
	}
	return ""
}
