package plansource

import (
	"maps"
	"slices"
	"strings"

	"gitgm/prd"
)

// formerNames returns the id for each dependency that names an item by a subject which was since changed by hand.
func (p past) formerNames() map[string]string {
	var names []string
	for i, item := range p.written.Items {
		isSeen := p.written.WaitsAsPrevious(i) && isTraceable(p.written.Items[i-1])
		if isSeen || !isTraceable(item) {
			continue
		}
		for _, name := range item.BlockedBy {
			_, isID := p.written.Item(name)
			// gm deletes finished items, and most of their ids look like no subject.
			mayBeSubject := strings.Contains(name, " ") || !strings.ContainsAny(name, "-_0123456789")
			if !isID && mayBeSubject && !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
	}
	if len(names) == 0 {
		return nil
	}
	return remembered(p, append([]string{"names"}, names...), func() map[string]string { return p.traceNames(names) })
}

func (p past) traceNames(names []string) map[string]string {
	ids := map[string]string{}
	newer := byStableName(p.written)
	// traced holds today's items, as long as each version has had them.
	traced := maps.Clone(newer)
	for version := range p.versions {
		older := byStableName(version)
		maps.DeleteFunc(traced, func(handle string, _ prd.Item) bool {
			_, has := older[handle]
			return !has || !isEditedInPlace(handle, older, newer)
		})
		names = slices.DeleteFunc(names, func(name string) bool {
			if _, isID := version.Item(name); isID {
				return true
			}
			at := slices.IndexFunc(version.Items, func(item prd.Item) bool { return item.Words() == strings.ToLower(name) })
			if at < 0 {
				return false
			}
			if item, isTraced := traced[version.Items[at].StableName()]; isTraced {
				ids[name] = item.ID
			}
			return true
		})
		if len(names) == 0 {
			break
		}
		newer = older
	}
	return ids
}
