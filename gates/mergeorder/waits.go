package mergeorder

import (
	"slices"

	"gitgm/gitops"
)

// wait is something that must land before a lane: a lane that it builds on, or an item.
type wait struct {
	// lane is empty for an item that no lane holds.
	lane string
	item string
}

// reason is why a lane is left out if this does not land.
func (w wait) reason() Reason {
	reason := Reason{Kind: BuildsOnLane, Item: w.item}
	if w.item != "" {
		reason.Kind = WaitsForItem
	}
	if w.lane != "" {
		reason.With = []string{w.lane}
	}
	return reason
}

// waitsOf maps the name of each lane to what must land before it.
func waitsOf(lanes []*gitops.Lane, req Request) map[string][]wait {
	open := map[string]bool{}
	for _, lane := range req.All {
		open[lane.Name] = lane.State == gitops.Active || lane.State == gitops.Stale
	}
	waits := map[string][]wait{}
	for _, lane := range lanes {
		for _, below := range slices.Concat(lane.BuildsOn, lane.Below) {
			if open[below] {
				waits[lane.Name] = append(waits[lane.Name], wait{lane: below})
			}
		}
	}
	if req.Plan == nil {
		return waits
	}
	for _, item := range req.Plan.Items {
		lane := req.Holders[item.ID]
		for _, id := range item.BlockedBy {
			holder := req.Holders[id]
			earlier, known := req.Plan.Item(id)
			isUnstarted := holder == "" && known && !earlier.Done()
			if holder != lane && (open[holder] || isUnstarted) {
				waits[lane] = append(waits[lane], wait{lane: holder, item: id})
			}
		}
	}
	return waits
}
