// Package outline reads a file as lists of entries, such as its declarations, keys or list items.
// An entry may hold further lists. Every byte is kept, so that the pieces add up to the file.
package outline

import (
	"regexp"
	"slices"
	"strings"
	"sync"
)

// Kind is what an entry is.
type Kind int

// The kinds of entry.
const (
	// Ordered is an entry whose place matters, such as a statement, and any that is not understood.
	Ordered Kind = iota
	Comment
	Header      // what must start a file, such as Go's package clause
	Import      // or a name in one
	Declaration // of a function, a type, a constant or a test
	Key         // with its value; a field or an enum's member too
	Element     // of a list in code or data
	Line        // of a file that is a set of lines
	Prose       // a list item, a table's row or a changelog's line
	Section     // a heading and all below it
)

// Entry is one thing in a list. In the file it reads Gap, Text, any comma, and Trail.
type Entry struct {
	Gap   string // white space
	Text  string
	Comma bool
	Trail string // a comment on its last line, with the space before it

	Kind Kind
	// Names are what it declares. No other entry of its list may have one of them.
	Names []string
	// Label tells a nameless entry from the others, as the first string in a table's row does. It may be empty.
	Label string
	// SortKey orders it in a sorted list.
	SortKey string
	// SetsUp is the value that an [Ordered] statement acts on, such as "command" in command.option("-v").
	SetsUp string
	// IsRelease is set for a changelog's section on a release, or on what is unreleased.
	IsRelease bool
	// Joins is set if two entries that differ only in their inner lists mean the same as one with all their entries.
	Joins bool

	start, end int    // the offsets of Text, and of the end of Trail
	level      int    // of a heading, from 1
	numbered   string // the text in which to look for its Number
	inner      func() []List
}

// List is a run of entries.
type List struct {
	Entries []Entry
	// Tail is the white space after the last entry.
	Tail string
	// Commas is set if commas part the entries.
	Commas bool
	// Compare is set if the format says how the entries' SortKeys are ordered.
	Compare func(a, b string) int

	start, end int
}

// Open returns the lists in an entry, and its text before, between and after them.
func (e Entry) Open() (frame []string, lists []List) {
	if e.inner != nil {
		lists = e.inner()
	}
	at := 0
	for _, list := range lists {
		frame = append(frame, e.Text[at:list.start-e.start])
		at = list.end - e.start
	}
	return append(frame, e.Text[at:]), lists
}

// String returns the list's text.
func (l List) String() string {
	var text strings.Builder
	for _, e := range l.Entries {
		text.WriteString(e.Gap)
		text.WriteString(e.Text)
		if e.Comma {
			text.WriteByte(',')
		}
		text.WriteString(e.Trail)
	}
	text.WriteString(l.Tail)
	return text.String()
}

// newList makes a list of the entries in text[start:end], and gives each the gap before it.
func newList(text string, start, end int, entries []Entry) List {
	at := start
	for i := range entries {
		entries[i].Gap = text[at:entries[i].start]
		at = entries[i].end
		if entries[i].inner != nil {
			entries[i].inner = sync.OnceValue(entries[i].inner)
		}
	}
	return List{Entries: entries, Tail: text[at:end], start: start, end: end}
}

// nest puts under each heading the entries that follow it, up to the next heading that is as high.
func nest(text string, flat []Entry) []Entry {
	var nested []Entry
	for i := 0; i < len(flat); {
		entry := flat[i]
		end := i + 1
		if entry.level > 0 {
			end = sectionEnd(text, flat, i)
			entry = enclose(text, entry, flat[i+1:end])
		}
		nested = append(nested, entry)
		i = end
	}
	return nested
}

func sectionEnd(text string, flat []Entry, heading int) int {
	end := heading + 1
	for end < len(flat) && (flat[end].level == 0 || flat[end].level > flat[heading].level) {
		end++
	}
	// A comment right above the next heading is about that.
	if end < len(flat) && flat[end-1].Kind == Comment && !HasBlankLine(text[flat[end-1].end:flat[end].start]) {
		end--
	}
	return end
}

func enclose(text string, heading Entry, body []Entry) Entry {
	section := heading
	if len(body) > 0 {
		section.end = body[len(body)-1].end
	}
	section.Text = text[section.start:section.end]
	section.Trail = ""
	section.inner = func() []List {
		return []List{newList(text, heading.end, section.end, nest(text, slices.Clone(body)))}
	}
	return section
}

// HasBlankLine reports whether a gap holds one.
func HasBlankLine(gap string) bool { return strings.Count(gap, "\n") > 1 }

// wholeNumber is a number that is no part of a word, and no version such as 1.2, "1" or ">=1".
var wholeNumber = regexp.MustCompile(`(?:^|[^\w.^~-])(0[xX][0-9a-fA-F]+|\d+)(?:$|[^\pL\d."'])`)

// Number is the number that an entry takes, if it may be one of a series. That stands near its start.
func (e Entry) Number() string {
	const near = 120
	head := e.numbered[:min(len(e.numbered), near)]
	if !strings.ContainsAny(head, "0123456789") {
		return ""
	}
	match := wholeNumber.FindStringSubmatch(head)
	if match == nil {
		return ""
	}
	return match[1]
}
