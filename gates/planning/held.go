package planning

import (
	"slices"

	"gitgm/gates/plansource"
	"gitgm/gates/step"
	"gitgm/prd"
)

// HeldItem is an item that no agent is started for.
type HeldItem struct {
	Item string `json:"item"`
	prd.Hold
	// SetAside is set when the plan can be complete without the item.
	SetAside bool `json:"set_aside"`
	// Blocks lists the wanted items that wait for it directly.
	Blocks []string  `json:"holds"`
	Next   step.Step `json:"next"`
}

// HeldItems describes a plan's held items. Those that are still wanted, or hold others up, come first.
func HeldItems(of *prd.Plan) []HeldItem {
	if !slices.ContainsFunc(of.Items, prd.Item.IsHeld) {
		return nil
	}
	waiters := map[string][]string{}
	for _, item := range of.Items {
		if item.Done() || item.IsSetAside() {
			continue
		}
		for _, id := range of.Waiting(item.ID) {
			waiters[id] = append(waiters[id], item.ID)
		}
	}
	var pressing, rest []HeldItem
	for _, item := range of.Items {
		// A tracker may hold hundreds of messages.
		if !item.IsHeld() || item.Held.Reason == prd.NotWork && len(waiters[item.ID]) == 0 {
			continue
		}
		held := HeldItem{Item: item.ID, Hold: item.Held, SetAside: item.IsSetAside(), Blocks: waiters[item.ID], Next: plansource.LiftHold(of, item)}
		if held.SetAside && len(held.Blocks) == 0 {
			rest = append(rest, held)
		} else {
			pressing = append(pressing, held)
		}
	}
	return append(pressing, rest...)
}
