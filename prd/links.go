package prd

import (
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"gitgm/prd/internal/doc"
	"gitgm/prd/prose"
)

// linker turns what the files say of each item into its hold, and the ids that it waits for.
type linker struct {
	*Plan
	// names is built on demand: most plans only use ids.
	names func() *directory
}

func (l *loader) link() {
	p := l.plan
	p.reindex()
	k := linker{Plan: p, names: sync.OnceValue(func() *directory { return newDirectory(p.Items, l.groups) })}
	for place := range p.Items {
		k.readOwn(place)
	}
	for place := range p.Items {
		k.readBlocking(place)
	}
	for _, s := range l.statements {
		k.readStatement(s)
	}
	for place := range p.Items {
		p.Items[place].settleHold()
	}
	for place := range p.Items {
		k.settle(place)
	}
	k.followReplacements()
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

func (k linker) resolve(text string, f force, from int) []link {
	place, isID := k.index[text]
	// In a checklist, a number may be that of several lines, and an id may be a plain word.
	if isID && (f == stated || place != from && isDistinct(text)) && (from < 0 || k.Items[from].said.section == nil || !k.isRepeated(text)) {
		return []link{{text: text, places: []int{place}}}
	}
	return resolver{k.names(), from}.resolve(text, f)
}

// isRepeated reports whether a second line has the number or the words that this id was made from.
func (k linker) isRepeated(id string) bool {
	_, repeated := k.index[id+"-2"]
	return repeated
}

// readOwn resolves what an item says that it waits for.
func (k linker) readOwn(place int) {
	item := &k.Items[place]
	for _, written := range item.BlockedBy {
		item.links = append(item.links, k.resolve(written, stated, place)...)
	}
	for _, ref := range item.said.references {
		if !ref.isReverse() {
			k.addInWords(place, k.resolveFrom(ref, place))
		}
	}
}

// resolveFrom leaves out the items under the heading that a reference comes from: they do not wait for each other.
func (k linker) resolveFrom(ref reference, place int) []link {
	links := k.resolve(ref.text, ref.force, place)
	inside := func(other int) bool {
		if ref.from == nil {
			return other == place && ref.force != stated
		}
		return k.Items[other].said.section.Within(ref.from)
	}
	for i := range links {
		links[i].places = slices.DeleteFunc(slices.Clone(links[i].places), inside)
		if links[i].outcome == dangling && k.isAboutSoftware(ref, links[i].text, place) {
			links[i].outcome = unsure
		}
	}
	if ref.force == stated || ref.from == nil {
		return links
	}
	return slices.DeleteFunc(links, isProse)
}

// questionWords open what is no item: "depends on how large it gets".
var questionWords = []string{"how", "whether", "what", "which", "where", "who", "if"}

// isAboutSoftware picks "Requires: admin role" and "Dependencies: pandas", where the text names no item.
func (k linker) isAboutSoftware(ref reference, text string, place int) bool {
	words := prose.LowerWords(text)
	if len(words) == 0 || slices.Contains(questionWords, words[0]) {
		return len(words) > 0
	}
	if ref.force != stated || ref.kind == sureCue || ref.from != nil {
		return false
	}
	first, _ := utf8.DecodeRuneInString(text)
	// A subject starts with a capital, as "Python 3.11" and "Docker" do.
	isName := len(words) == 1 || unicode.IsDigit(rune(words[len(words)-1][0]))
	_, isLabel := parseLabel(text)
	isUnlikeSubject := unicode.IsLower(first) || unicode.IsUpper(first) && isName
	return isUnlikeSubject && !isLabel && !k.names().sharesWords(text, place)
}

// isProse picks words that name no item. Away from a box, most such words are about something else.
func isProse(l link) bool { return l.outcome == unsure || l.outcome == dangling }

// addInWords adds the dependencies that a checklist states in words, unless the box's comment replaces them.
func (k linker) addInWords(place int, links []link) {
	item := &k.Items[place]
	if !item.said.overridden {
		item.links = append(item.links, links...)
		return
	}
	for _, l := range links {
		for _, other := range l.places {
			kept := slices.ContainsFunc(item.links, func(own link) bool { return slices.Contains(own.places, other) })
			if !kept && !item.Done() && !k.Items[other].Done() {
				k.report(Remark, *item, "%s does not wait for %.80q: the blockedBy in its gm comment replaces what the text says", item.ID, l.text)
				break
			}
		}
	}
}

// readBlocking makes the items that this one says it blocks wait for it.
func (k linker) readBlocking(place int) {
	item := &k.Items[place]
	for _, written := range item.said.blocking {
		for _, l := range k.resolve(written, stated, place) {
			k.noteName(l)
			for _, other := range l.places {
				k.Items[other].blockers = append(k.Items[other].blockers, item.ID)
			}
		}
	}
	for _, ref := range item.said.references {
		if !ref.isReverse() {
			continue
		}
		for _, l := range k.resolveFrom(ref, place) {
			k.noteName(l)
			if len(l.places) > 0 {
				item.said.blocksInWords = append(item.said.blocksInWords, l.text)
			}
			for _, other := range l.places {
				k.addInWords(other, []link{{text: item.ID, places: []int{place}, kind: byGroup}})
			}
		}
	}
}

func (k linker) readStatement(s statement) {
	if s.who == "" {
		return
	}
	for _, who := range k.resolve(s.who, passing, -1) {
		k.noteName(who)
		for _, place := range who.places {
			links := slices.DeleteFunc(k.resolve(s.text, s.force, place), isProse)
			for i := range links {
				// Those that the line speaks of together do not wait for each other.
				links[i].places = slices.DeleteFunc(slices.Clone(links[i].places), func(other int) bool { return slices.Contains(who.places, other) })
			}
			if !s.isReverse() {
				k.addInWords(place, links)
				continue
			}
			for _, l := range links {
				k.noteName(l)
				for _, other := range l.places {
					k.addInWords(other, []link{{text: k.Items[place].ID, places: []int{place}, kind: byGroup}})
				}
			}
		}
	}
}

// noteName remembers that items are referred to by something in their subject, which an edit must then keep.
func (k linker) noteName(l link) {
	if l.kind == byID || l.kind == byGroup {
		return
	}
	for _, place := range l.places {
		k.Items[place].said.calledBySubject = true
	}
}

// settle gives an item its ids, and reports the dependencies that name nothing.
func (k linker) settle(place int) {
	item := &k.Items[place]
	var ids []string
	for _, l := range item.links {
		k.noteName(l)
		var named []Item
		for _, other := range l.places {
			named = append(named, k.Items[other])
		}
		if l.kind == byGroup || l.kind == byTag {
			named = wantedOf(named)
		}
		for _, other := range named {
			ids = append(ids, other.ID)
		}
		if l.outcome == dangling || l.outcome == mistyped {
			ids = append(ids, l.text)
		}
	}
	item.BlockedBy = unique(append(ids, item.blockers...))
	for _, l := range item.links {
		if l.outcome != found {
			k.reportUnknown(item, l)
		}
	}
	if item.IsHeld() && item.Held.Reason == UnknownStatus {
		k.report(OddStatus, Item{ID: item.ID, Source: item.Held.File, Line: item.Held.Line}, "%s has the status %.80q, which is not known, so it is held", item.ID, item.Held.Word)
	}
}

// wantedOf returns what it means to wait for a whole phase: its items that are not cancelled or put off, unless all are.
func wantedOf(members []Item) []Item {
	wanted := slices.DeleteFunc(slices.Clone(members), func(it Item) bool { return it.IsSetAside() && !it.isSuperseded() })
	if len(wanted) == 0 {
		return members
	}
	return wanted
}

// outsideHold is the hold of "blockedBy: [external]". It is let go by taking that out of the list.
func (it Item) outsideHold(l link) holdMark {
	rest := it.writtenDependencies(func(other link) bool { return other.outside == "" })
	return holdMark{
		Hold:    Hold{Reason: l.outside, Word: "blocked by " + l.text, Line: it.Line},
		release: doc.Field{Key: "blockedBy", Value: rest},
	}
}

// writtenDependencies returns some of an item's dependencies as the file has them.
func (it Item) writtenDependencies(keep func(link) bool) []string {
	texts := []string{}
	for _, l := range it.links {
		if l.outcome != unsure && keep(l) {
			texts = append(texts, l.text)
		}
	}
	return unique(texts)
}

func (k linker) reportUnknown(item *Item, l link) {
	switch {
	case item.isGSD() && l.outcome != unsure && !item.IsSetAside():
		k.report(Invalid, *item, "%s depends on %q, which names no plan", item.ID, l.text)
	case item.Done() || item.IsSetAside():
	case l.outcome == unsure:
		k.report(Remark, *item, "%s does not wait for %.80q, which names no item and reads like a remark", item.ID, l.text)
	case item.takesForDone(l.text):
		k.report(Deleted, *item, "%s waits for %q, which is not in the plan and so counts as done", item.ID, l.text)
	case l.outcome == mistyped && !strings.HasPrefix(l.text, "#"):
		k.report(Invalid, *item, "%s depends on %.80q, which names no item, so it cannot start", item.ID, l.text)
	default:
		k.report(Unresolved, *item, "%s depends on %.80q, which names no item, so it cannot start", item.ID, l.text)
	}
}
