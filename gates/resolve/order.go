package resolve

import (
	"cmp"
	"slices"
	"strings"

	"gitgm/gates/resolve/internal/outline"
)

// addition is an added entry, after the comments above it.
type addition []placed

func (a addition) entry() outline.Entry { return a[len(a)-1].Entry }

func (m *listMerge) additions(s side, isOurs bool, before int) []addition {
	var all []addition
	var open addition
	from, to := s.addedBefore(before)
	for i := from; i < to; i++ {
		entry := placed{s.Entries[i], absent, i}
		if isOurs {
			entry = placed{s.Entries[i], i, absent}
		}
		open = append(open, entry)
		if entry.Kind != outline.Comment || i+1 == to {
			all = append(all, open)
			open = nil
		}
	}
	return all
}

// placeAdded places what the sides add before one of the base's entries. Each side's entries keep their order.
func (m *listMerge) placeAdded(before int) error {
	ours := m.additions(m.ours, true, before)
	theirs := m.additions(m.theirs, false, before)
	if len(ours) == 0 || len(theirs) == 0 {
		m.place(slices.Concat(ours, theirs)...)
		return nil
	}
	// A last comment is about the entry that follows, and nothing may come between them.
	if m.ours.endsInComment(before) || m.theirs.endsInComment(before) {
		return errOrdered
	}
	order := m.orderAt(before)
	for len(ours) > 0 && len(theirs) > 0 {
		oursWaits := hasTwin(ours[0], theirs)
		theirsWaits := hasTwin(theirs[0], ours)
		switch {
		case areTwins(ours[0].entry(), theirs[0].entry()):
			if err := m.placeOnce(ours[0], theirs[0]); err != nil {
				return err
			}
			ours = ours[1:]
			theirs = theirs[1:]
		case oursWaits && theirsWaits:
			return errOrdered
		case oursWaits || !theirsWaits && order(ours[0], theirs[0]) > 0:
			m.place(theirs[0])
			theirs = theirs[1:]
		default:
			m.place(ours[0])
			ours = ours[1:]
		}
	}
	m.place(slices.Concat(ours, theirs)...)
	return nil
}

func (m *listMerge) place(additions ...addition) {
	for _, a := range additions {
		m.placed = append(m.placed, a...)
	}
}

func (s side) endsInComment(before int) bool {
	_, to := s.addedBefore(before)
	standsApart := to < len(s.Entries) && outline.HasBlankLine(s.Entries[to].Gap)
	return s.Entries[to-1].Kind == outline.Comment && !standsApart
}

func hasTwin(a addition, others []addition) bool {
	return slices.ContainsFunc(others, func(other addition) bool { return areTwins(a.entry(), other.entry()) })
}

// placeOnce makes one entry of twins.
func (m *listMerge) placeOnce(ours, theirs addition) error {
	last := len(ours) - 1
	sameText := func(a, b placed) bool { return a.Text == b.Text }
	if !slices.EqualFunc(ours[:last], theirs[:len(theirs)-1], sameText) {
		return errSameName
	}
	for i := range ours {
		ours[i].inTheirs = theirs[i].inTheirs
	}
	if ours[last].Text != theirs[last].Text {
		text, err := mergeInside(nil, ours.entry(), theirs.entry(), m.at)
		if err != nil {
			return err
		}
		ours[last].Text = text
	}
	m.place(ours)
	return nil
}

// orderAt returns how additions at one place are ordered. Where nothing speaks for an order, ours come first.
func (m *listMerge) orderAt(before int) func(ours, theirs addition) int {
	sortings := map[outline.Kind]func(a, b string) int{}
	return func(ourAddition, theirAddition addition) int {
		ours := ourAddition[len(ourAddition)-1]
		theirs := theirAddition[len(theirAddition)-1]
		byKind := cmp.Compare(rank(ours.Entry), rank(theirs.Entry))
		byBlankLines := cmp.Compare(m.ours.leaning(before, ours.inOurs), m.theirs.leaning(before, theirs.inTheirs))
		if byKind != 0 || ours.SortKey == "" || theirs.SortKey == "" {
			return cmp.Or(byKind, byBlankLines)
		}
		sorting, isKnown := sortings[ours.Kind]
		if !isKnown {
			sorting = m.sortingAround(ours.inOurs, theirs.inTheirs)
			sortings[ours.Kind] = sorting
		}
		if byBlankLines != 0 || sorting == nil {
			return byBlankLines
		}
		return sorting(ours.SortKey, theirs.SortKey)
	}
}

// rank puts imports before their uses, and a section after the entries that it would else take in.
func rank(e outline.Entry) int {
	switch e.Kind {
	case outline.Header:
		return -2
	case outline.Import:
		return -1
	case outline.Section:
		return 1
	default:
		return 0
	}
}

// leaning is -1 if blank lines put an added entry with the base's entry above, and 1 if with the one below.
func (s side) leaning(before, entry int) int {
	from, to := s.addedBefore(before)
	if from == 0 {
		return 0
	}
	followsBlank := func(e outline.Entry) bool { return outline.HasBlankLine(e.Gap) }
	blankAbove := slices.ContainsFunc(s.Entries[from:entry+1], followsBlank)
	blankBelow := to == len(s.Entries) || slices.ContainsFunc(s.Entries[entry+1:to+1], followsBlank)
	switch {
	case blankBelow && !blankAbove:
		return -1
	case blankAbove && !blankBelow:
		return 1
	}
	return 0
}

// sortingAround returns the order that each side keeps around one of its entries, or nil if they keep none.
func (m *listMerge) sortingAround(ourEntry, theirEntry int) func(a, b string) int {
	kind := m.ours.Entries[ourEntry].Kind
	if kind == outline.Section {
		return m.orderOfDays()
	}
	if m.ours.Compare != nil {
		return m.ours.Compare
	}
	ours := m.ours.keysAround(ourEntry)
	theirs := m.theirs.keysAround(theirEntry)
	// A few entries may be in order by chance. Imports are sorted more often than not.
	enough := 3
	switch kind {
	case outline.Import:
		enough = 1
	case outline.Prose:
		enough = 5
	default:
	}
	if min(len(ours), len(theirs)) < enough {
		return nil
	}
	ignoringCase := func(a, b string) int { return strings.Compare(strings.ToLower(a), strings.ToLower(b)) }
	for _, compare := range []func(a, b string) int{strings.Compare, ignoringCase, compareNumbersIn} {
		if slices.IsSortedFunc(ours, compare) && slices.IsSortedFunc(theirs, compare) {
			return compare
		}
	}
	return nil
}

// keysAround lists the sort keys of an entry and of its neighbours, up to a blank line.
func (s side) keysAround(at int) []string {
	from := at
	to := at + 1
	kind := s.Entries[at].Kind
	belongs := func(e outline.Entry) bool { return e.Kind == kind || e.Kind == outline.Comment }
	for from > 0 && belongs(s.Entries[from-1]) && !outline.HasBlankLine(s.Entries[from].Gap) {
		from--
	}
	for to < len(s.Entries) && belongs(s.Entries[to]) && !outline.HasBlankLine(s.Entries[to].Gap) {
		to++
	}
	var keys []string
	for _, entry := range s.Entries[from:to] {
		if entry.SortKey != "" {
			keys = append(keys, entry.SortKey)
		}
	}
	return keys
}

// orderOfDays puts the newest of a changelog's dated sections first, unless the changelog has it last.
func (m *listMerge) orderOfDays() func(a, b string) int {
	var days []string
	for _, entry := range m.ours.Entries {
		if entry.Kind == outline.Section && entry.SortKey != "" {
			days = append(days, entry.SortKey)
		}
	}
	if len(days) > 1 && slices.IsSorted(days) {
		return strings.Compare
	}
	return func(a, b string) int { return strings.Compare(b, a) }
}

// compareNumbersIn puts item9 before item10.
func compareNumbersIn(a, b string) int {
	return strings.Compare(padNumbers(a), padNumbers(b))
}

// padNumbers gives each number of a text one width.
func padNumbers(text string) string {
	const digits = "0123456789"
	const zeros = "00000000000000000000"
	var padded strings.Builder
	for {
		start := strings.IndexAny(text, digits)
		if start < 0 {
			return padded.String() + text
		}
		rest := strings.TrimLeft(text[start:], digits)
		number := text[start : len(text)-len(rest)]
		padded.WriteString(text[:start] + zeros[min(len(number), len(zeros)):] + number)
		text = rest
	}
}
