package resolve

import (
	"slices"
	"strings"

	"gitgm/gates/resolve/internal/outline"
)

// text writes the placed entries, with the white space and the commas that their new neighbours call for.
func (m *listMerge) text() (string, error) {
	lists := versions[outline.List]{m.base, m.ours.List, m.theirs.List}
	tail, ok := pick(each(lists, func(l outline.List) string { return l.Tail }))
	isRespaced := len(m.base.Entries) > 0 && m.ours.Commas && spansLines(m.ours.Tail) != spansLines(m.theirs.Tail)
	if isRespaced || !ok && spansLines(m.ours.Tail) != spansLines(m.theirs.Tail) {
		return "", errEdited
	}
	merged := outline.List{Tail: tail}
	previous := placed{inOurs: -1, inTheirs: -1}
	for _, next := range m.placed {
		entry := next.Entry
		entry.Gap, ok = m.gapBetween(previous, next)
		if !ok {
			return "", errEdited
		}
		merged.Entries = append(merged.Entries, entry)
		previous = next
	}
	if m.ours.Commas != m.theirs.Commas && len(m.ours.Entries) > 0 && len(m.theirs.Entries) > 0 {
		return "", errEdited
	}
	if m.ours.Commas {
		lastHasComma, _ := pick(each(lists, endsInComma))
		setCommas(merged.Entries, lastHasComma)
	}
	return merged.String(), nil
}

func spansLines(gap string) bool { return strings.Contains(gap, "\n") }

func isCode(e outline.Entry) bool { return e.Kind != outline.Comment }

func endsInComma(l outline.List) bool {
	last := lastIndex(l.Entries, isCode)
	return last >= 0 && l.Entries[last].Comma
}

func setCommas(entries []outline.Entry, lastHasComma bool) {
	last := lastIndex(entries, isCode)
	for i, entry := range entries {
		endsList := strings.HasSuffix(entry.Text, ";") || strings.HasSuffix(entry.Text, ",")
		if isCode(entry) && !endsList {
			entries[i].Comma = i < last || lastHasComma
		}
	}
}

// gapBetween takes the gap from a side in which the two are neighbours, or else makes one.
func (m *listMerge) gapBetween(previous, next placed) (string, bool) {
	oursHasIt := next.inOurs == previous.inOurs+1 && next.inOurs >= 0
	theirsHasIt := next.inTheirs == previous.inTheirs+1 && next.inTheirs >= 0
	switch {
	case oursHasIt && theirsHasIt:
		ours := m.ours.Entries[next.inOurs].Gap
		theirs := m.theirs.Entries[next.inTheirs].Gap
		// An entry of the base has the base's gap, and twins have ours.
		gap, ok := pick(versions[string]{next.Gap, ours, theirs})
		return gap, ok && spansLines(ours) == spansLines(theirs)
	case oursHasIt:
		return m.ours.Entries[next.inOurs].Gap, true
	case theirsHasIt:
		return m.theirs.Entries[next.inTheirs].Gap, true
	case next.inOurs >= 0:
		return newGap(m.theirs.Entries, previous.inTheirs, m.ours.Entries, next.inOurs), true
	}
	return newGap(m.ours.Entries, previous.inOurs, m.theirs.Entries, next.inTheirs), true
}

// newGap parts an entry of one side from an entry of the other that comes to follow it.
func newGap(firstList []outline.Entry, firstAt int, secondList []outline.Entry, secondAt int) string {
	first := firstList[firstAt]
	second := secondList[secondAt]
	// The gaps that the two have towards entries of each other's kind, and towards any entry.
	var fitting, others []string
	if secondAt > 0 {
		others = append(others, second.Gap)
		if areOfOneSort(secondList[secondAt-1], first) {
			fitting = append(fitting, second.Gap)
		}
	}
	if firstAt+1 < len(firstList) {
		follower := firstList[firstAt+1]
		gap := withIndentOf(follower.Gap, second.Gap)
		others = append(others, gap)
		if areOfOneSort(follower, second) {
			fitting = append(fitting, gap)
		}
	}
	standsApart := second.Kind == outline.Declaration || second.Kind == outline.Section || !areOfOneSort(first, second)
	switch {
	case len(fitting) > 0:
		return slices.MinFunc(fitting, func(a, b string) int { return strings.Count(a, "\n") - strings.Count(b, "\n") })
	case standsApart && len(others) > 0:
		return others[0]
	case !spansLines(second.Gap) && (second.Gap != "" || second.Kind == outline.Element || second.Kind == outline.Key):
		return " "
	case standsApart && (strings.Contains(first.Text, "\n") || second.Kind == outline.Section):
		return withIndentOf("\n\n", second.Gap)
	}
	return withIndentOf("\n", second.Gap)
}

// areOfOneSort tells a changelog's items from its paragraphs, too.
func areOfOneSort(a, b outline.Entry) bool { return a.Kind == b.Kind && a.Joins == b.Joins }

// withIndentOf gives a gap the indentation that another ends in.
func withIndentOf(gap, other string) string {
	if !spansLines(gap) || !spansLines(other) {
		return gap
	}
	return gap[:strings.LastIndexByte(gap, '\n')] + other[strings.LastIndexByte(other, '\n'):]
}
