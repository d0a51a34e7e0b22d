package parsed

import (
	"slices"
	"strings"

	"gitgm/prd/internal/label"
	"gitgm/prd/internal/wording"
	"gitgm/prd/prose"
)

// nameKind is how a text names an item. The kinds are tried in this order.
type nameKind int

const (
	byID nameKind = iota
	byLabel
	byGroup
	bySubject
	byLooseLabel // "3" for T003
	byTag        // "US1" for every item with that tag, and "2" for 2.1 and 2.2
	byRange
)

type nameKey struct {
	kind  nameKind
	label label.Label
	words string
}

// nameIndex finds items by every name that people have for them. It holds their positions in the plan.
type nameIndex struct {
	items     []*Item
	positions map[nameKey][]int
	// series holds the labels of each numbering.
	series map[label.Label][]numbered
	// hasSubjects is set once positions holds them. Most references are labels, which are tried first.
	hasSubjects bool
}

// numbered is an item in a numbering.
type numbered struct {
	number   string
	position int
}

// canonical makes the spellings of a name equal.
func canonical(name string) string { return label.Unpadded(strings.Join(prose.LowerWords(name), "-")) }

func newNameIndex(items []*Item, groups []Group) *nameIndex {
	x := &nameIndex{items: items, positions: map[nameKey][]int{}, series: map[label.Label][]numbered{}}
	positionOf := map[*Item]int{}
	for position, item := range items {
		positionOf[item] = position
		x.addItem(item, position)
	}
	for _, g := range groups {
		members := []int{}
		for _, member := range g.Members {
			if position, ok := positionOf[member]; ok {
				members = append(members, position)
			}
		}
		x.addGroup(g.Names, members)
	}
	return x
}

// add keeps a key that has no positions too: a heading whose boxes are all gone is still known.
func (x *nameIndex) add(key nameKey, positions ...int) {
	if key.words == "" && key.label.Number == "" {
		return
	}
	known := x.positions[key]
	if len(positions) == 1 && len(known) > 0 && known[len(known)-1] == positions[0] {
		return
	}
	x.positions[key] = append(known, positions...)
}

func (x *nameIndex) addItem(item *Item, position int) {
	x.add(nameKey{kind: byID, words: canonical(item.ID)}, position)
	if item.Phase != "" {
		x.add(nameKey{kind: byGroup, words: canonical("phase " + item.Phase)}, position)
	}
	var labels []label.Label
	written := []string{item.ListNumber}
	if !item.Unnamed && item.ID != idFromText(item.Subject) {
		written = append(written, item.ID)
	}
	for _, text := range written {
		if l, ok := label.Parse(text); ok {
			labels = append(labels, l)
		}
	}
	for _, subject := range item.subjects() {
		if item.WholeFile {
			continue // its subject is a sentence
		}
		t := label.ParseTitle(subject)
		labels = append(labels, t.Labels...)
		for _, tag := range t.Tags {
			x.add(nameKey{kind: byTag, label: tag.Loosely()}, position)
		}
	}
	for _, l := range labels {
		x.add(nameKey{kind: byLabel, label: l}, position)
		x.add(nameKey{kind: byLooseLabel, label: l.Loosely()}, position)
		x.series[l.Series()] = append(x.series[l.Series()], numbered{l.Number, position})
		if dot := strings.LastIndex(l.Number, "."); dot > 0 {
			x.add(nameKey{kind: byTag, label: label.Label{Prefix: l.Loosely().Prefix, Number: l.Number[:dot]}}, position)
		}
	}
}

func (it *Item) subjects() []string { return append([]string{it.Subject}, it.Aliases...) }

func (x *nameIndex) addSubjects() {
	x.hasSubjects = true
	for position, item := range x.items {
		for _, subject := range item.subjects() {
			for _, name := range wording.NamesOfTitle(subject) {
				x.add(nameKey{kind: bySubject, words: canonical(name)}, position)
			}
		}
	}
}

func (x *nameIndex) addGroup(titles []string, members []int) {
	keys := map[nameKey]bool{}
	for _, text := range titles {
		for _, name := range wording.NamesOfTitle(text) {
			keys[nameKey{kind: byGroup, words: canonical(name)}] = true
		}
		for _, l := range label.ParseTitle(text).Labels {
			keys[nameKey{kind: byGroup, label: l.Loosely()}] = true
			if l.IsBare() {
				keys[nameKey{kind: byTag, label: label.Label{Prefix: "phase", Number: l.Number}}] = true // "## 2. The API"
			}
			if _, known := x.series[l.Series()]; !known {
				x.series[l.Series()] = nil
			}
		}
	}
	for key := range keys {
		// A heading with no boxes must not answer to the name of an item, nor make "Setup" count as done.
		if len(members) > 0 || key.words == "" {
			x.add(key, members...)
		}
	}
}

// find returns the items that a name means to the item at the position from.
func (x *nameIndex) find(name string, from int) (positions []int, kind nameKind, found bool) {
	words := canonical(name)
	l, _ := label.Parse(name)
	for _, key := range []nameKey{
		{kind: byLabel, label: l}, {kind: byID, words: words}, {kind: byGroup, words: words}, {kind: bySubject, words: words},
		{kind: byLooseLabel, label: l.Loosely()}, {kind: byGroup, label: l.Loosely()}, {kind: byTag, label: l.Loosely()},
	} {
		if key.kind == bySubject && !x.hasSubjects {
			x.addSubjects()
		}
		positions, known := x.positions[key]
		if !known {
			continue
		}
		if key.kind == byID && l.Number != "" && !x.isSpelledAlike(name, positions[0]) {
			continue
		}
		if key.kind == byGroup || key.kind == byTag {
			return earlierIfAmong(positions, from), key.kind, !slices.Equal(positions, []int{from})
		}
		if others := x.nearest(positions, from); len(others) > 0 {
			return others, key.kind, true
		}
		if key.kind == byLabel {
			return positions, key.kind, true // its own number
		}
	}
	return x.byPosition(name, from)
}

// The names for the item above, and for all items above, with no spaces or fillers but "all".
var (
	previousNames    = []string{"previous", "prior", "preceding", "above", "previousone"}
	allPreviousNames = []string{"allprevious", "allprior", "allpreceding", "allabove", "allearlier", "everythingabove", "allother", "allothers"}
)

// byPosition reads "the previous task" and "all of the above".
func (x *nameIndex) byPosition(name string, from int) (positions []int, kind nameKind, found bool) {
	if from <= 0 || x.items[from].Section == nil {
		return nil, 0, false
	}
	words := prose.LowerWords(name)
	isPlural := slices.ContainsFunc(words, func(word string) bool { return word == "tasks" || word == "items" || word == "steps" })
	key := strings.Join(slices.DeleteFunc(words, func(word string) bool { return isFiller(word) && word != "all" && word != "above" }), "")
	isPrevious := slices.Contains(previousNames, key)
	switch {
	case isPrevious && !isPlural:
		return []int{from - 1}, byGroup, true
	case !isPrevious && !slices.Contains(allPreviousNames, key):
		return nil, 0, false
	}
	for position := range from {
		// A box does not wait for the one that it is a step of.
		if above := x.items[position].Section; above != nil && !x.items[from].Section.Within(above) {
			positions = append(positions, position)
		}
	}
	return positions, byGroup, true
}

// isSpelledAlike tells the range 1-3 from the item 1.3.
func (x *nameIndex) isSpelledAlike(name string, position int) bool {
	return strings.Contains(name, ".") || !strings.Contains(x.items[position].ID, ".")
}

// earlierIfAmong keeps an item that names its own group from waiting for itself, or for what follows it.
func earlierIfAmong(members []int, from int) []int {
	if !slices.Contains(members, from) {
		return members
	}
	return slices.DeleteFunc(slices.Clone(members), func(position int) bool { return position >= from })
}

// nearest picks among items that share a name, as they do where numbering starts again under each heading.
func (x *nameIndex) nearest(positions []int, from int) []int {
	keep := func(positions []int, wanted func(int) bool) []int {
		return slices.DeleteFunc(slices.Clone(positions), func(position int) bool { return !wanted(position) })
	}
	others := keep(positions, func(position int) bool { return position != from })
	if from < 0 || len(others) < 2 {
		return others
	}
	if own := x.items[from].Section; own != nil {
		siblings := keep(others, func(position int) bool {
			theirs := x.items[position].Section
			return theirs != nil && theirs.Parent == own.Parent
		})
		if len(siblings) > 0 {
			return siblings
		}
	}
	if earlier := keep(others, func(position int) bool { return position < from }); len(earlier) > 0 {
		return earlier
	}
	return others
}

// between returns the items whose labels lie from first to last.
func (x *nameIndex) between(first, last label.Label, from int) []int {
	var positions []int
	for _, n := range x.series[first.Series()] {
		if n.position != from && label.CompareNumbers(first.Number, n.number) <= 0 && label.CompareNumbers(n.number, last.Number) <= 0 {
			positions = append(positions, n.position)
		}
	}
	return positions
}

// isInSeries reports whether the plan numbers anything as this label is numbered.
func (x *nameIndex) isInSeries(l label.Label) bool {
	_, known := x.series[l.Series()]
	return known
}

// resemblesSubject is sharesWords for a text of several words.
func (x *nameIndex) resemblesSubject(text string, from int) bool {
	words := slices.DeleteFunc(prose.LowerWords(text), isFiller)
	return len(words) > 1 && strings.Contains(text, " ") && x.sharesWords(text, from)
}

// sharesWords reports whether most of a text's words are in one other item's subject, as they are after a rewording.
func (x *nameIndex) sharesWords(text string, from int) bool {
	words := slices.DeleteFunc(prose.LowerWords(text), isFiller)
	const nearby = 500 // which bounds the work in a large plan
	for position := max(0, from-nearby); position < min(len(x.items), from+nearby); position++ {
		subject := prose.LowerWords(prose.Bracketed().ReplaceAllString(x.items[position].Subject, ""))
		shared := 0
		for _, word := range words {
			if slices.Contains(subject, word) {
				shared++
			}
		}
		if position != from && 3*shared >= 2*len(words) {
			return true
		}
	}
	return false
}
