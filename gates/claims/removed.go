package claims

import (
	"fmt"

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
	var finishes []finish
	for _, hold := range t.Ledger.EventsOn(id) {
		if hold.IsClaim() {
			return hold.Lane
		}
		finishes = append(finishes, finish{hold, prd.Item{ID: id}})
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
