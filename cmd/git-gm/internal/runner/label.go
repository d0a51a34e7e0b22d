package runner

import (
	"gitgm/gates/ledger"
	"gitgm/gitops"
)

// labelOf is what a run keeps an item's lane, lock and state under. The ids of another tool repeat from plan to plan.
func labelOf(planName, id string) string {
	if planName == "" {
		return id
	}
	return ledger.QualifiedID(planName, id)
}

// byItem picks the lanes of this run's plan from those of its integration branch, by their items' ids.
func (r *run) byItem(byLabel map[string]*gitops.Lane) map[string]*gitops.Lane {
	if r.planName == "" {
		return byLabel
	}
	lanes := map[string]*gitops.Lane{}
	for label, lane := range byLabel {
		if plan, id, _ := ledger.SplitID(label); plan == r.planName {
			lanes[id] = lane
		}
	}
	return lanes
}
