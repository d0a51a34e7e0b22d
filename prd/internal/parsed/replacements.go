package parsed

import (
	"slices"

	"gitgm/prd"
	"gitgm/prd/internal/wording"
)

// followReplacements makes what waits for a superseded item wait for what replaces that, and for what that waited for.
func (ln linker) followReplacements() {
	if !slices.ContainsFunc(ln.Items, func(item *Item) bool { return item.IsSuperseded() }) {
		return
	}
	successors := ln.successors()
	for position := range ln.Items {
		item := ln.Items[position]
		if item.Done() || item.IsSuperseded() {
			continue
		}
		// The list grows as it is read, since a replacement may be superseded too.
		for i := 0; i < len(item.BlockedBy); i++ {
			old := ln.Item(item.BlockedBy[i])
			if old == nil || !old.IsSuperseded() {
				continue
			}
			standIns := old.BlockedBy
			if !slices.Contains(successors[old.ID], item.ID) {
				standIns = slices.Concat(standIns, successors[old.ID])
			}
			for _, id := range standIns {
				if id != item.ID && !slices.Contains(item.BlockedBy, id) {
					item.BlockedBy = append(item.BlockedBy, id)
				}
			}
		}
	}
}

// successors returns the ids that replace each superseded item, whichever of the two says so.
func (ln linker) successors() map[string][]string {
	awaited := map[string]bool{}
	for _, item := range ln.Items {
		for _, id := range item.BlockedBy {
			awaited[id] = awaited[id] || !item.Done()
		}
	}
	successors := map[string][]string{}
	for position, item := range ln.Items {
		for _, l := range ln.resolveAll(item.Replaces, position) {
			for _, old := range l.positions {
				successors[ln.Items[old].ID] = append(successors[ln.Items[old].ID], item.ID)
			}
		}
		if !item.IsSuperseded() {
			continue
		}
		for _, l := range ln.resolveAll(item.ReplacedBy, position) {
			for _, next := range l.positions {
				successors[item.ID] = append(successors[item.ID], ln.Items[next].ID)
			}
			if l.outcome != found && awaited[item.ID] {
				ln.report(prd.Remark, item, "%s is superseded by %.80q, which names no item, so what waited for it waits for no replacement", item.ID, l.text)
			}
		}
	}
	return successors
}

func (ln linker) resolveAll(texts []string, from int) []link {
	var links []link
	for _, text := range texts {
		links = append(links, ln.resolve(text, wording.Stated, from)...)
	}
	for _, l := range links {
		ln.noteName(l)
	}
	return links
}
