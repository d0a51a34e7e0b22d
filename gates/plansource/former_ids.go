package plansource

import (
	"maps"
	"slices"

	"gitgm/gates/ledger"
	"gitgm/prd"
)

// formerIDs lets an item keep the id that an earlier release gave it, while a claim or a finish under that id stands.
// It returns those ids by the file's.
func (s *Source) formerIDs(written *prd.Plan) map[string]string {
	byFormerID := map[string][]prd.Item{}
	for _, item := range written.Items {
		if item.FormerID != "" {
			byFormerID[item.FormerID] = append(byFormerID[item.FormerID], item)
		}
	}
	if len(byFormerID) == 0 {
		return nil
	}
	formerIDs := slices.Sorted(maps.Keys(byFormerID))
	// The ledger gate reports a failure.
	events, _ := s.ledger.Claims()
	finishes, _ := s.ledger.Finishes(formerIDs...)
	for _, id := range formerIDs {
		// The newest goes first: the plans that had the id before it are done by their summaries.
		for _, finish := range slices.Backward(finishes[id]) {
			events = append(events, finish.ItemEvent)
		}
	}
	ids := map[string]string{}
	for _, event := range events {
		candidates := byFormerID[event.Item]
		holder, isTaken := written.Item(event.Item)
		if isTaken {
			candidates = slices.Concat([]prd.Item{holder}, candidates)
		}
		meant, found := itemMeant(event, candidates)
		if !found {
			continue
		}
		delete(byFormerID, event.Item)
		if meant.ID == event.Item {
			continue
		}
		ids[meant.ID] = event.Item
		if isTaken {
			ids[holder.ID] = holder.ID + "-PLAN"
		}
	}
	return ids
}

// itemMeant picks the item that an event is of. Where several have its subject, their files decide.
func itemMeant(event ledger.ItemEvent, candidates []prd.Item) (meant prd.Item, found bool) {
	for _, item := range candidates {
		task := ledger.TaskOf(item)
		task.Item = event.Item
		switch {
		case !event.IsOf(task):
		case task.Files == event.Files:
			return item, true
		case !found:
			meant = item
			found = true
		}
	}
	return meant, found
}
