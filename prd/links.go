package prd

import (
	"maps"
	"slices"
	"strings"
	"sync"
)

// link indexes the items, resolves their dependencies, and turns blocking into blockedBy.
func (l *loader) link() {
	p := l.plan
	p.reindex()
	meant := l.resolver()
	blockers := map[string][]string{}
	for _, written := range slices.Sorted(maps.Keys(l.blocking)) {
		for _, id := range meant(written, "") {
			blockers[id] = append(blockers[id], l.blocking[written]...)
		}
	}
	for i := range p.Items {
		item := &p.Items[i]
		var ids []string
		for _, written := range item.BlockedBy {
			ids = append(ids, meant(written, item.ID)...)
		}
		item.BlockedBy = unique(append(ids, blockers[item.ID]...))
	}
}

func (p *Plan) reindex() {
	p.index = make(map[string]int, len(p.Items))
	for i, item := range p.Items {
		// Of a repeated id, the first that is still open answers to it.
		if first, ok := p.index[item.ID]; !ok || p.Items[first].Done() && !item.Done() {
			p.index[item.ID] = i
		}
	}
}

// resolver finds the items that a dependency means: "Login", "login (for the form)",
// "login and users", or a subject. Left alone, each would be taken for a finished item that was deleted.
func (l *loader) resolver() func(written, own string) []string {
	spell := func(id string) string { return unpadded(strings.Join(lowerWords(id), "-")) }
	known := sync.OnceValue(func() map[string][]string {
		known := map[string][]string{}
		for _, item := range l.plan.Items {
			if !item.isGSD() {
				known[spell(item.Subject)] = []string{item.ID}
			}
		}
		for id, members := range l.groups {
			known[spell(id)] = members
		}
		for _, item := range l.plan.Items {
			known[spell(item.ID)] = []string{item.ID}
		}
		delete(known, "")
		return known
	})
	return func(written, own string) []string {
		if _, ok := l.plan.index[written]; ok {
			return []string{written}
		}
		ids := known()[spell(written)]
		if len(ids) == 0 {
			for _, word := range idWords(written) {
				ids = append(ids, known()[spell(word)]...)
			}
		}
		if len(ids) == 0 || slices.Contains(ids, own) {
			return []string{written}
		}
		return ids
	}
}

// idWords returns the words of a dependency that stand before any remark.
func idWords(written string) []string {
	for _, remark := range []string{" (", ": ", " - ", " — "} {
		written, _, _ = strings.Cut(written, remark)
	}
	return strings.FieldsFunc(written, func(r rune) bool { return strings.ContainsRune(" \t\n,;&+", r) })
}
