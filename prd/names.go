package prd

import (
	"slices"
	"strings"

	"gitgm/prd/prose"
)

// group is a phase, an epic or a heading. What waits for it waits for all of its items.
type group struct {
	names   []string
	members []*said
}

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
	label label
	words string
}

// directory finds items by every name that people have for them. It holds their places in the plan.
type directory struct {
	items  []Item
	places map[nameKey][]int
	// series holds the labels of each numbering.
	series map[label][]numbered
	// hasSubjects is set once places holds them. Most references are labels, which are tried first.
	hasSubjects bool
}

type numbered struct {
	number string
	place  int
}

func spell(name string) string { return unpadded(strings.Join(prose.LowerWords(name), "-")) }

func newDirectory(items []Item, groups []group) *directory {
	d := &directory{items: items, places: map[nameKey][]int{}, series: map[label][]numbered{}}
	placeOf := map[*said]int{}
	for place, item := range items {
		placeOf[item.said] = place
		d.addItem(item, place)
	}
	for _, g := range groups {
		members := []int{}
		for _, member := range g.members {
			if place, ok := placeOf[member]; ok {
				members = append(members, place)
			}
		}
		d.addGroup(g.names, members)
	}
	return d
}

// add keeps a key that has no places too: a heading whose boxes are all gone is still known.
func (d *directory) add(key nameKey, places ...int) {
	if key.words == "" && key.label.number == "" {
		return
	}
	known := d.places[key]
	if len(places) == 1 && len(known) > 0 && known[len(known)-1] == places[0] {
		return
	}
	d.places[key] = append(known, places...)
}

func (d *directory) addItem(item Item, place int) {
	d.add(nameKey{kind: byID, words: spell(item.ID)}, place)
	if item.isGSD() {
		d.add(nameKey{kind: byGroup, words: spell("phase " + item.Phase)}, place)
	}
	var labels []label
	written := []string{item.said.listNumber}
	if !item.unnamed && item.ID != idFromText(item.Subject) {
		written = append(written, item.ID)
	}
	for _, text := range written {
		if l, ok := parseLabel(text); ok {
			labels = append(labels, l)
		}
	}
	for _, subject := range item.subjects() {
		if item.isGSD() {
			continue // its subject is a sentence
		}
		t := parseTitle(subject)
		labels = append(labels, t.labels...)
		for _, tag := range t.tags {
			d.add(nameKey{kind: byTag, label: tag.loosely()}, place)
		}
	}
	for _, l := range labels {
		d.add(nameKey{kind: byLabel, label: l}, place)
		d.add(nameKey{kind: byLooseLabel, label: l.loosely()}, place)
		d.series[l.series()] = append(d.series[l.series()], numbered{l.number, place})
		if dot := strings.LastIndex(l.number, "."); dot > 0 {
			d.add(nameKey{kind: byTag, label: label{l.loosely().prefix, l.number[:dot]}}, place)
		}
	}
}

func (it Item) subjects() []string { return append([]string{it.Subject}, it.said.aliases...) }

func (d *directory) addSubjects() {
	d.hasSubjects = true
	for place, item := range d.items {
		for _, subject := range item.subjects() {
			for _, name := range namesOfTitle(subject) {
				d.add(nameKey{kind: bySubject, words: spell(name)}, place)
			}
		}
	}
}

func (d *directory) addGroup(titles []string, members []int) {
	keys := map[nameKey]bool{}
	for _, text := range titles {
		for _, name := range namesOfTitle(text) {
			keys[nameKey{kind: byGroup, words: spell(name)}] = true
		}
		for _, l := range parseTitle(text).labels {
			keys[nameKey{kind: byGroup, label: l.loosely()}] = true
			if l.isBare() {
				keys[nameKey{kind: byTag, label: label{"phase", l.number}}] = true // "## 2. The API"
			}
			if _, known := d.series[l.series()]; !known {
				d.series[l.series()] = nil
			}
		}
	}
	for key := range keys {
		// A heading with no boxes must not answer to the name of an item, nor make "Setup" count as done.
		if len(members) > 0 || key.words == "" {
			d.add(key, members...)
		}
	}
}

// find returns the items that a name means to the item at the place from.
func (d *directory) find(name string, from int) (places []int, kind nameKind, found bool) {
	words := spell(name)
	l, _ := parseLabel(name)
	for _, key := range []nameKey{
		{kind: byLabel, label: l}, {kind: byID, words: words}, {kind: byGroup, words: words}, {kind: bySubject, words: words},
		{kind: byLooseLabel, label: l.loosely()}, {kind: byGroup, label: l.loosely()}, {kind: byTag, label: l.loosely()},
	} {
		if key.kind == bySubject && !d.hasSubjects {
			d.addSubjects()
		}
		places, known := d.places[key]
		if !known || key.kind == byID && l.number != "" && !d.isSpelledAlike(name, places[0]) {
			continue
		}
		if key.kind == byGroup || key.kind == byTag {
			return earlierIfAmong(places, from), key.kind, !slices.Equal(places, []int{from})
		}
		if others := d.nearest(places, from); len(others) > 0 {
			return others, key.kind, true
		}
		if key.kind == byLabel {
			return places, key.kind, true // its own number
		}
	}
	return d.byPosition(name, from)
}

// The names for the item above, and for all items above, with no spaces or fillers but "all".
var (
	previousNames    = []string{"previous", "prior", "preceding", "above", "previousone"}
	allPreviousNames = []string{"allprevious", "allprior", "allpreceding", "allabove", "allearlier", "everythingabove", "allother", "allothers"}
)

// byPosition reads "the previous task" and "all of the above".
func (d *directory) byPosition(name string, from int) (places []int, kind nameKind, found bool) {
	if from <= 0 || d.items[from].said.section == nil {
		return nil, 0, false
	}
	words := prose.LowerWords(name)
	isPlural := slices.ContainsFunc(words, func(word string) bool { return word == "tasks" || word == "items" || word == "steps" })
	key := strings.Join(slices.DeleteFunc(words, func(word string) bool { return isFiller(word) && word != "all" && word != "above" }), "")
	switch isPrevious := slices.Contains(previousNames, key); {
	case isPrevious && !isPlural:
		return []int{from - 1}, byGroup, true
	case !isPrevious && !slices.Contains(allPreviousNames, key):
		return nil, 0, false
	}
	for place := range from {
		// A box does not wait for the one that it is a step of.
		if above := d.items[place].said.section; above != nil && !d.items[from].said.section.Within(above) {
			places = append(places, place)
		}
	}
	return places, byGroup, true
}

// isSpelledAlike tells the range 1-3 from the item 1.3.
func (d *directory) isSpelledAlike(name string, place int) bool {
	return strings.Contains(name, ".") || !strings.Contains(d.items[place].ID, ".")
}

// earlierIfAmong keeps an item that names its own group from waiting for itself, or for what follows it.
func earlierIfAmong(members []int, from int) []int {
	if !slices.Contains(members, from) {
		return members
	}
	return slices.DeleteFunc(slices.Clone(members), func(place int) bool { return place >= from })
}

// nearest picks among items that share a name, as they do where numbering starts again under each heading.
func (d *directory) nearest(places []int, from int) []int {
	keep := func(places []int, wanted func(int) bool) []int {
		return slices.DeleteFunc(slices.Clone(places), func(place int) bool { return !wanted(place) })
	}
	others := keep(places, func(place int) bool { return place != from })
	if from < 0 || len(others) < 2 {
		return others
	}
	if own := d.items[from].said.section; own != nil {
		siblings := keep(others, func(place int) bool {
			theirs := d.items[place].said.section
			return theirs != nil && theirs.Parent == own.Parent
		})
		if len(siblings) > 0 {
			return siblings
		}
	}
	if earlier := keep(others, func(place int) bool { return place < from }); len(earlier) > 0 {
		return earlier
	}
	return others
}

// between returns the items whose labels lie from first to last.
func (d *directory) between(first, last label, from int) []int {
	var places []int
	for _, n := range d.series[first.series()] {
		if n.place != from && compareNumbers(first.number, n.number) <= 0 && compareNumbers(n.number, last.number) <= 0 {
			places = append(places, n.place)
		}
	}
	return places
}

// isInSeries reports whether the plan numbers anything as this label is numbered.
func (d *directory) isInSeries(l label) bool {
	_, known := d.series[l.series()]
	return known
}

// resemblesSubject is sharesWords for a text of several words.
func (d *directory) resemblesSubject(text string, from int) bool {
	words := slices.DeleteFunc(prose.LowerWords(text), isFiller)
	return len(words) > 1 && strings.Contains(text, " ") && d.sharesWords(text, from)
}

// sharesWords reports whether most of a text's words are in one other item's subject, as they are after a rewording.
func (d *directory) sharesWords(text string, from int) bool {
	words := slices.DeleteFunc(prose.LowerWords(text), isFiller)
	const nearby = 500 // which bounds the work in a large plan
	for place := max(0, from-nearby); place < min(len(d.items), from+nearby); place++ {
		subject := prose.LowerWords(bracketed().ReplaceAllString(d.items[place].Subject, ""))
		shared := 0
		for _, word := range words {
			if slices.Contains(subject, word) {
				shared++
			}
		}
		if place != from && 3*shared >= 2*len(words) {
			return true
		}
	}
	return false
}
