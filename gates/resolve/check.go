package resolve

import (
	"slices"
	"strings"

	"gitgm/gates/resolve/internal/outline"
)

// maxPairs bounds how many of our additions to a list are compared with how many of theirs.
const maxPairs = 250_000

// check refuses additions that cannot both be kept.
func (m *listMerge) check() error {
	ours := m.ours.added()
	theirs := m.theirs.added()
	if len(ours)*len(theirs) > maxPairs {
		return errTooMany
	}
	ourTwins, theirTwins := m.twins()
	ours = slices.DeleteFunc(ours, isAmong(ourTwins))
	theirs = slices.DeleteFunc(theirs, isAmong(theirTwins))
	switch {
	case m.ours.extendsLine() && m.theirs.addsNothing(), m.theirs.extendsLine() && m.ours.addsNothing():
		return errEdited
	case hasOrdered(ours) || hasOrdered(theirs):
		return errOrdered
	case m.sharesName(ourTwins, theirTwins) || m.sharesLabel(ours, theirs) || m.sharesNumber(ours, theirs):
		return errSameName
	case slices.ContainsFunc(ours, isRelease) && slices.ContainsFunc(theirs, isRelease):
		return errSameName // each side has its own name for the next release
	case anyAlike(ours, theirs) || shareNewLines(ours, theirs, m.at.baseLines):
		return errAlike
	}
	return nil
}

func isRelease(e outline.Entry) bool { return e.IsRelease }

// extendsLine reports whether the side adds within a line. Unless the other
// side adds to that list too, this is a change of the line, next to the other's addition.
func (s side) extendsLine() bool {
	return !s.addsNothing() && !strings.Contains(s.String(), "\n")
}

func (s side) addsNothing() bool { return len(s.Entries) == len(s.kept) }

// areTwins reports whether both sides add one thing that is then needed once, such as an import or a changelog's heading.
func areTwins(a, b outline.Entry) bool {
	if a.Kind != b.Kind || a.Trail != b.Trail {
		return false
	}
	if a.Joins && b.Joins {
		return firstLine(a.Text) == firstLine(b.Text) && haveOneFrame(a, b)
	}
	return a.Text == b.Text && (a.Kind == outline.Header || a.Kind == outline.Import || a.Kind == outline.Line)
}

// twins lists the entries that have a twin at the same place.
func (m *listMerge) twins() (ours, theirs []outline.Entry) {
	for i := range len(m.base.Entries) + 1 {
		ourFrom, ourTo := m.ours.addedBefore(i)
		theirFrom, theirTo := m.theirs.addedBefore(i)
		others := m.theirs.Entries[theirFrom:theirTo]
		for _, entry := range m.ours.Entries[ourFrom:ourTo] {
			found := slices.IndexFunc(others, func(other outline.Entry) bool { return areTwins(entry, other) })
			if found >= 0 {
				ours = append(ours, entry)
				theirs = append(theirs, others[found])
			}
		}
	}
	return ours, theirs
}

func isAmong(entries []outline.Entry) func(outline.Entry) bool {
	return func(e outline.Entry) bool {
		return slices.ContainsFunc(entries, func(other outline.Entry) bool { return other.Text == e.Text })
	}
}

// hasOrdered reports whether the place of an addition matters. It does not for a statement that sets up
// a value which the same side has just declared, since the other side cannot know of that.
func hasOrdered(added []outline.Entry) bool {
	declared := map[string]bool{}
	for _, entry := range added {
		if entry.Kind == outline.Ordered && !declared[entry.SetsUp] {
			return true
		}
		for _, name := range entry.Names {
			declared[name] = name != ""
		}
	}
	return false
}

func countNames(entries []outline.Entry) map[string]int {
	counts := map[string]int{}
	for _, entry := range entries {
		for _, name := range entry.Names {
			counts[name]++
		}
	}
	return counts
}

// sharesName counts the names of whole lists, since an entry that grows, such as an import, gains names too.
// The base holds what merged cleanly, so a name that it has may be the other side's.
func (m *listMerge) sharesName(ourTwins, theirTwins []outline.Entry) bool {
	ours := m.ours.newNames(m.base)
	theirs := m.theirs.newNames(m.base)
	if len(ours)+len(theirs) == 0 {
		return false
	}
	base := countNames(m.base.Entries)
	ourShared := countNames(ourTwins)
	theirShared := countNames(theirTwins)
	for name, gained := range ours {
		isOneEntry := gained.count == 1 && theirs[name].count == 1 && gained.within >= 0 && gained.within == theirs[name].within
		isShared := ourShared[name] == gained.count && theirShared[name] == theirs[name].count
		if base[name] > 0 || theirs[name].count > 0 && !isShared && !isOneEntry {
			return true
		}
	}
	for name := range theirs {
		if base[name] > 0 {
			return true
		}
	}
	return false
}

// gain is how often a side brings in a name. Within is the base's entry that grows by it, or -1.
type gain struct{ count, within int }

func (s side) newNames(base outline.List) map[string]gain {
	gains := map[string]gain{}
	for name, count := range countNames(s.added()) {
		gains[name] = gain{count, -1}
	}
	for i, old := range base.Entries {
		grown := s.Entries[s.kept[i]]
		if grown.Text == old.Text {
			continue
		}
		had := countNames([]outline.Entry{old})
		for _, name := range grown.Names {
			if had[name] == 0 {
				gains[name] = gain{gains[name].count + 1, i}
			}
		}
	}
	return gains
}

// sharesLabel passes over a label that the base's entries have too, since it then names a group, as "GET" does.
func (m *listMerge) sharesLabel(ours, theirs []outline.Entry) bool {
	return sharesNew(m.base.Entries, ours, theirs, func(e outline.Entry) string { return e.Label })
}

// sharesNumber reports whether both sides take the same free number, in a list whose entries have numbers.
func (m *listMerge) sharesNumber(ours, theirs []outline.Entry) bool {
	isNumbered := func(e outline.Entry) bool { return e.Number() != "" }
	return sharesNew(m.base.Entries, ours, theirs, outline.Entry.Number) && slices.ContainsFunc(m.base.Entries, isNumbered)
}

// sharesNew reports whether entries of both sides have a value that none of the base's has.
func sharesNew(base, ours, theirs []outline.Entry, valueOf func(outline.Entry) string) bool {
	values := map[string]bool{}
	for _, entry := range ours {
		values[valueOf(entry)] = true
	}
	return slices.ContainsFunc(theirs, func(entry outline.Entry) bool {
		value := valueOf(entry)
		hasIt := func(old outline.Entry) bool { return valueOf(old) == value }
		return value != "" && values[value] && !slices.ContainsFunc(base, hasIt)
	})
}
