package parsed

import (
	"slices"

	"gitgm/prd/prose"
)

// linkImplied adds each item's Implied to its BlockedBy. Open items go first, so that no finished one costs them a wait.
func (p *Plan) linkImplied() {
	if !slices.ContainsFunc(p.Items, func(item *Item) bool { return len(item.Implied) > 0 }) {
		return
	}
	awaited := map[string]bool{}
	for _, item := range p.Items {
		for _, id := range item.BlockedBy {
			awaited[id] = true
		}
	}
	for _, done := range []bool{false, true} {
		for _, item := range p.Items {
			if item.Done() == done {
				p.addImplied(item, awaited)
			}
		}
	}
}

// addImplied keeps awaited, the ids that anything waits for, up to date. Any other item is in no cycle, and needs no search.
func (p *Plan) addImplied(item *Item, awaited map[string]bool) {
	leadsBack := map[string]bool{item.ID: true}
	for _, id := range item.Implied {
		if p.Item(id) == nil || id == item.ID {
			continue
		}
		if awaited[item.ID] && p.leadsTo(id, leadsBack) {
			continue
		}
		item.BlockedBy = append(item.BlockedBy, id)
		awaited[id] = true
	}
	item.BlockedBy = prose.Unique(item.BlockedBy)
}

// leadsTo reports whether a chain of dependencies leads from id to one that is true in known, and adds what it learns.
func (p *Plan) leadsTo(id string, known map[string]bool) bool {
	item := p.Item(id)
	if _, seen := known[id]; !seen && item != nil {
		known[id] = false // first, so that a cycle ends here
		known[id] = slices.ContainsFunc(item.BlockedBy, func(next string) bool { return p.leadsTo(next, known) })
	}
	return known[id]
}
