package parsed

import (
	"slices"

	"gitgm/prd/prose"
)

// WrittenDependencies returns a linked item's dependencies in the words of its file.
func (it *Item) WrittenDependencies() []string {
	return it.dependencyTexts(func(link) bool { return true })
}

// HasUnknownDependency reports whether a linked item depends on something that names no item.
func (it *Item) HasUnknownDependency() bool {
	return slices.ContainsFunc(it.links, func(l link) bool { return l.outcome != found })
}

// DependenciesWithout returns what an item's dependencies should say once the item with this id is removed.
// named is false if they never named that item, and so need no change.
func (p *Plan) DependenciesWithout(item *Item, id string) (texts []string, named bool) {
	removed := p.index[id]
	namesIt := func(l link) bool { return l.kind != byGroup && slices.Contains(l.positions, removed) }
	if !slices.ContainsFunc(item.links, namesIt) {
		return nil, false
	}
	texts = item.dependencyTexts(func(l link) bool { return !namesIt(l) })
	for _, l := range item.links {
		if !namesIt(l) {
			continue
		}
		for _, other := range l.positions {
			if other != removed {
				texts = append(texts, p.Items[other].ID) // the rest of a range
			}
		}
	}
	return prose.Unique(texts), true
}

func (it *Item) dependencyTexts(keep func(link) bool) []string {
	texts := []string{} // written as an empty list, not as null
	for _, l := range it.links {
		if l.outcome != unsure && keep(l) {
			texts = append(texts, l.text)
		}
	}
	return prose.Unique(texts)
}
