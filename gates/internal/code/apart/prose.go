package apart

import (
	"path"
	"slices"
	"strings"
	"unicode"

	"gitgm/gates/internal/code/language"
)

// word is one word of a comment.
type word struct {
	written string // without the punctuation around it
	text    string // the same in lower case
	isCode  bool   // quoted or spelled like a name or a path
	opens   bool   // it starts a clause
}

func (w word) isCapital() bool { return !w.isCode && w.written != w.text }

type sentence []word

const (
	commentMarkers = "/*#! \t"
	punctuation    = "`'\"“”()[]{}<>,;:.!?*~—–-"
	// abbreviations end in a full stop, and end no sentence.
	abbreviations list = "e.g i.e cf etc vs"
	// conjunctions start a clause after them.
	conjunctions list = "and but so"
)

// sentencesOf splits a comment, with or without its markers.
func sentencesOf(comment string) []sentence {
	var sentences []sentence
	var current sentence
	end := func() {
		if len(current) > 0 {
			sentences = append(sentences, current)
		}
		current = nil
	}
	opens := true
	for line := range strings.Lines(strings.ReplaceAll(comment, "—", " — ")) {
		fields := strings.Fields(strings.TrimLeft(line, commentMarkers))
		if len(fields) == 0 {
			end()
		}
		for i, field := range fields {
			w := wordOf(field)
			if w.text == "" {
				opens = true
				continue
			}
			// Many comments end a sentence with the line alone.
			startsAfresh := i == 0 && w.isCapital()
			w.opens = opens || startsAfresh || len(current) == 0 || field[0] == '('
			current = append(current, w)
			after := field[len(strings.TrimRight(field, punctuation)):]
			opens = strings.ContainsAny(after, ",;:") || conjunctions.Has(w.text)
			if strings.ContainsAny(after, ".!?") && !abbreviations.Has(w.text) {
				end()
			}
		}
	}
	end()
	return sentences
}

func wordOf(field string) word {
	written := strings.Trim(strings.ReplaceAll(field, "’", "'"), punctuation)
	if name, isPossessive := strings.CutSuffix(written, "'s"); isPossessive {
		written = strings.Trim(name, punctuation)
	}
	if task, _, hasOwner := strings.Cut(written, "("); hasOwner && taskWords.Has(strings.ToLower(task)) {
		written = task
	}
	isCode := strings.Contains(field, "`") || strings.Contains(field, "()") || looksLikeCode(written)
	return word{written: written, text: strings.ToLower(written), isCode: isCode}
}

func looksLikeCode(text string) bool {
	if language.IsSource(text) || strings.ContainsAny(text, "_/") || strings.Contains(text, "::") {
		return true
	}
	const shortestMember = len(".ab")
	if len(path.Ext(text)) >= shortestMember {
		return true
	}
	lower := strings.IndexFunc(text, unicode.IsLower)
	return lower >= 0 && strings.ContainsFunc(text[lower:], unicode.IsUpper)
}

func (s sentence) equals(other sentence) bool {
	return slices.EqualFunc(s, other, func(a, b word) bool { return a.text == b.text })
}

func (s sentence) has(table list) bool {
	return slices.ContainsFunc(s, func(w word) bool { return table.Has(w.text) })
}

// says reports whether one of some phrases stands anywhere in the sentence.
func (s sentence) says(phrases []string) bool {
	for i := range s {
		if slices.ContainsFunc(phrases, func(phrase string) bool { return s.match(i, phrase) >= 0 }) {
			return true
		}
	}
	return false
}

// maxGap is how many words a phrase's ~ may stand for.
const maxGap = 4

// match returns the index after a phrase that starts at i, or -1.
// In a phrase, | parts the choices for one word, and ~ stands for a few words or none.
func (s sentence) match(i int, phrase string) int {
	if phrase == "" {
		return i
	}
	choices, rest, _ := strings.Cut(phrase, " ")
	if choices == "~" {
		for gap := range maxGap + 1 {
			if end := s.match(i+gap, rest); end >= 0 {
				return end
			}
		}
		return -1
	}
	if i >= len(s) {
		return -1
	}
	for choice := range strings.SplitSeq(choices, "|") {
		if choice == s[i].text {
			return s.match(i+1, rest)
		}
	}
	return -1
}

// clauseBefore gives the words from the start of a clause up to i.
func (s sentence) clauseBefore(i int) sentence {
	start := i
	for start > 0 && !s[start].opens {
		start--
	}
	return s[start:i]
}

func (s sentence) first(n int) sentence { return s[:min(n, len(s))] }

func (s sentence) last(n int) sentence { return s[max(0, len(s)-n):] }
