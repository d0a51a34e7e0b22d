package prd

import "slices"

// followReplacements makes what waits for a superseded item wait for what replaces that, and for what that waited for.
func (k linker) followReplacements() {
	if !slices.ContainsFunc(k.Items, Item.isSuperseded) {
		return
	}
	successors := k.successors()
	for place := range k.Items {
		item := &k.Items[place]
		if item.Done() || item.isSuperseded() {
			continue
		}
		// The list grows as it is read, since a replacement may be superseded too.
		for i := 0; i < len(item.BlockedBy); i++ {
			old, _ := k.Item(item.BlockedBy[i])
			if !old.isSuperseded() {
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
func (k linker) successors() map[string][]string {
	awaited := map[string]bool{}
	for _, item := range k.Items {
		for _, id := range item.BlockedBy {
			awaited[id] = awaited[id] || !item.Done()
		}
	}
	successors := map[string][]string{}
	for place, item := range k.Items {
		for _, l := range k.resolveAll(item.said.replaces, place) {
			for _, old := range l.places {
				successors[k.Items[old].ID] = append(successors[k.Items[old].ID], item.ID)
			}
		}
		if !item.isSuperseded() {
			continue
		}
		for _, l := range k.resolveAll(item.said.replacedBy, place) {
			for _, next := range l.places {
				successors[item.ID] = append(successors[item.ID], k.Items[next].ID)
			}
			if l.outcome != found && awaited[item.ID] {
				k.report(Remark, item, "%s is superseded by %.80q, which names no item, so what waited for it waits for no replacement", item.ID, l.text)
			}
		}
	}
	return successors
}

func (k linker) resolveAll(texts []string, from int) []link {
	var links []link
	for _, text := range texts {
		links = append(links, k.resolve(text, stated, from)...)
	}
	for _, l := range links {
		k.noteName(l)
	}
	return links
}
