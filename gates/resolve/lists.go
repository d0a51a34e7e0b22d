package resolve

import (
	"slices"
	"strings"

	"gitgm/gates/resolve/internal/outline"
)

// maxDepth bounds how deep in a file an addition may lie.
const maxDepth = 32

// side is one side's list, lined up with the base's.
type side struct {
	outline.List
	// kept has, for each of the base's entries, its index here.
	kept []int
}

// lineUp finds each of the base's entries in a side's list. It starts
// from the end, so that a comment which occurs twice stays with the entry below it.
func lineUp(base, own outline.List) (side, bool) {
	s := side{List: own, kept: make([]int, len(base.Entries))}
	end := len(own.Entries)
	for i, entry := range slices.Backward(base.Entries) {
		// The entries before this one need their places too.
		candidates := own.Entries[min(i, end):end]
		found := lastIndex(candidates, func(other outline.Entry) bool { return other.Text == entry.Text })
		if found < 0 {
			found = lastIndex(candidates, func(other outline.Entry) bool { return mayHaveGrown(entry, other) })
		}
		if found < 0 {
			return s, false
		}
		end = i + found
		s.kept[i] = end
	}
	return s, true
}

func lastIndex(entries []outline.Entry, matches func(outline.Entry) bool) int {
	for i, entry := range slices.Backward(entries) {
		if matches(entry) {
			return i
		}
	}
	return -1
}

func mayHaveGrown(old, grown outline.Entry) bool {
	isRenamed := old.Kind == outline.Element && old.Label != grown.Label
	return len(grown.Text) > len(old.Text) && !isRenamed && haveOneFrame(old, grown)
}

// haveOneFrame reports whether two entries differ only in the lists that they hold.
func haveOneFrame(a, b outline.Entry) bool {
	frameA, _ := a.Open()
	frameB, _ := b.Open()
	return slices.Equal(frameA, frameB)
}

// addedBefore returns the range of entries that the side adds before one of the base's, or after the last.
func (s side) addedBefore(i int) (from, to int) {
	if i > 0 {
		from = s.kept[i-1] + 1
	}
	if i == len(s.kept) {
		return from, len(s.Entries)
	}
	return from, s.kept[i]
}

// added lists all that the side adds.
func (s side) added() []outline.Entry {
	var entries []outline.Entry
	for i := range len(s.kept) + 1 {
		from, to := s.addedBefore(i)
		entries = append(entries, s.Entries[from:to]...)
	}
	return entries
}

// holds reports whether a list has all of another's entries, in their order and at their depth.
func holds(whole, part outline.List, depth int) bool {
	s, ok := lineUp(part, whole)
	if !ok || depth > maxDepth {
		return false
	}
	for i, entry := range part.Entries {
		grown := whole.Entries[s.kept[i]]
		if grown.Text == entry.Text {
			continue
		}
		_, parts := entry.Open()
		_, wholes := grown.Open()
		for n := range parts {
			if !holds(wholes[n], parts[n], depth+1) {
				return false
			}
		}
	}
	return true
}

// within is where in a file a list lies.
type within struct {
	// baseLines are the lines of the whole file, less the conflicts' additions.
	baseLines func() set
	depth     int
}

// mergeList returns the text of the base's list with what both sides add to it.
func mergeList(lists versions[outline.List], at within) (string, error) {
	if at.depth > maxDepth {
		return "", errTooMany
	}
	ours, oursOnlyAdds := lineUp(lists.base, lists.ours)
	theirs, theirsOnlyAdds := lineUp(lists.base, lists.theirs)
	if !oursOnlyAdds || !theirsOnlyAdds {
		return "", errEdited
	}
	m := listMerge{base: lists.base, ours: ours, theirs: theirs, at: at}
	if err := m.check(); err != nil {
		return "", err
	}
	for i := range len(lists.base.Entries) + 1 {
		if err := m.placeAdded(i); err != nil {
			return "", err
		}
		if i == len(lists.base.Entries) {
			break
		}
		if err := m.placeKept(i); err != nil {
			return "", err
		}
	}
	return m.text()
}

// listMerge is one list while it is merged.
type listMerge struct {
	base         outline.List
	ours, theirs side
	at           within
	placed       []placed
}

// placed is an entry of the result.
type placed struct {
	outline.Entry
	// inOurs and inTheirs are its index in each side's list, or absent.
	inOurs, inTheirs int
}

const absent = -2

func (m *listMerge) placeKept(i int) error {
	entries := versions[outline.Entry]{m.base.Entries[i], m.ours.Entries[m.ours.kept[i]], m.theirs.Entries[m.theirs.kept[i]]}
	merged := entries.base
	if entries.ours.Trail != merged.Trail || entries.theirs.Trail != merged.Trail {
		return errEdited
	}
	if entries.ours.Text != merged.Text || entries.theirs.Text != merged.Text {
		_, base := merged.Open()
		text, err := mergeInside(base, entries.ours, entries.theirs, m.at)
		if err != nil {
			return err
		}
		merged.Text = text
	}
	m.placed = append(m.placed, placed{merged, m.ours.kept[i], m.theirs.kept[i]})
	return nil
}

// mergeInside merges the lists in two entries of one frame. With no base, both sides add the entry.
func mergeInside(base []outline.List, ours, theirs outline.Entry, at within) (string, error) {
	at.depth++
	frame, ourLists := ours.Open()
	_, theirLists := theirs.Open()
	if base == nil {
		base = make([]outline.List, len(ourLists))
	}
	var text strings.Builder
	for i := range ourLists {
		lists := versions[outline.List]{base[i], ourLists[i], theirLists[i]}
		merged, err := mergeList(lists, at)
		if err != nil {
			return "", err
		}
		text.WriteString(frame[i] + merged)
	}
	return text.String() + frame[len(ourLists)], nil
}
