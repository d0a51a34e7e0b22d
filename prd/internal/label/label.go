// Package label reads the numbers by which people refer to items, such as T002 and "Phase 3".
package label

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"gitgm/gitops/alnum"
	"gitgm/prd/lazy"
	"gitgm/prd/prose"
)

// The words that stand before a number in a label. "Task 3", "T003", "#3" and "3" are one label to people, and "Phase 3" is another.
var (
	itemNouns  = []string{"", "t", "task", "item", "step", "no", "todo"}
	otherNouns = []string{"phase", "wave", "stage", "milestone", "epic", "story", "part", "section", "sprint", "group", "category", "issue", "ticket", "plan", "subtask"}
)

var labelForm = lazy.Pattern(`^(#?|[\pL\d][\pL\d._-]*?(?: #?|#)?)??(\d+(?:\.\d+)*[a-z]?)$`)

// Label is a number by which people refer to an item or a group: 1.2, T002, US-7, "Task 3".
type Label struct{ Prefix, Number string }

// Parse reads a text that is a label and nothing else.
func Parse(text string) (Label, bool) {
	const longest = 40
	text = strings.TrimFunc(strings.ToLower(text), func(r rune) bool { return r != '#' && !alnum.Is(r) })
	endsInNumber := strings.ContainsAny(text[max(0, len(text)-2):], "0123456789") // or in 3b
	if len(text) > longest || strings.Count(text, " ") > 1 || !endsInNumber {
		return Label{}, false
	}
	match := labelForm().FindStringSubmatch(text)
	if match == nil {
		return Label{}, false
	}
	prefix := strings.TrimRight(match[1], " #._-")
	if strings.Contains(match[1], " ") && !isNoun(prefix) {
		return Label{}, false
	}
	if match[1] == "#" {
		prefix = "#"
	}
	return Label{Prefix: Unpadded(prefix), Number: Unpadded(match[2])}, true
}

func isNoun(word string) bool {
	return slices.Contains(itemNouns, word) || slices.Contains(otherNouns, word)
}

// Loosely drops a prefix that only says "item".
func (l Label) Loosely() Label {
	if l.Prefix == "#" || slices.Contains(itemNouns, l.Prefix) {
		l.Prefix = ""
	}
	return l
}

// Series is what the labels of one numbering share.
func (l Label) Series() Label {
	return Label{Prefix: l.Loosely().Prefix, Number: strings.Repeat(".", strings.Count(l.Number, "."))}
}

// IsBare reports whether the label is a whole number alone, which in a sentence may as well be a count.
func (l Label) IsBare() bool { return l.Prefix == "" && !strings.Contains(l.Number, ".") }

// Leading returns the label that the fields start with, and how many of them it takes.
func Leading(fields []string) (l Label, used int) {
	if len(fields) > 1 {
		if l, ok := Parse(fields[0] + " " + fields[1]); ok && strings.ContainsFunc(fields[1], alnum.Is) {
			return l, 2
		}
	}
	l, ok := Parse(fields[0])
	if !ok {
		return l, 0
	}
	isPlainNumber := l.Prefix == "" && fields[0] == l.Number
	if isPlainNumber && len(fields) > 1 && isMeasure(fields[1]) {
		return l, 0
	}
	return l, 1
}

// measures tell "1.5 seconds" from the item 1.5.
var measures = []string{
	"ms", "s", "sec", "secs", "second", "seconds", "min", "mins", "minute", "minutes", "h", "hour", "hours", "day", "days", "week", "weeks",
	"x", "times", "tries", "retries", "attempts", "failures", "kb", "mb", "gb", "px", "percent",
}

func isMeasure(word string) bool {
	first, _ := utf8.DecodeRuneInString(word)
	return !unicode.IsUpper(first) && slices.Contains(measures, prose.Squeeze(word))
}
