package words

import (
	"slices"
	"strings"
)

// Canonical is the term under which a lower-case word is indexed: its stem,
// after an abbreviation has been spelled out.
func Canonical(word string) string {
	v := spellings()
	if long, ok := v.spelled[word]; ok {
		word = long
	} else if long, ok := v.spelled[strings.TrimSuffix(word, "s")]; ok && len(word) > 3 {
		word = long
	}
	return Stem(word)
}

// IsStop reports whether a lower-case word is too common to tell two functions apart.
func IsStop(word string) bool {
	return len(word) < 2 || spellings().stop[word]
}

// Terms gives the canonical terms of identifiers or prose, in order, without stop words.
func Terms(text string) []string {
	var terms []string
	EachTerm(text, func(_, term string) { terms = append(terms, term) })
	return terms
}

// EachTerm visits what Terms gives, each with the lower-case word that it came from.
func EachTerm(text string, visit func(word, term string)) {
	compounds := spellings().compounds
	each(text, func(word string) {
		word = strings.ToLower(word)
		if parts, ok := compounds[word]; ok {
			for _, part := range parts {
				visit(part, Canonical(part))
			}
		} else if !IsStop(word) {
			visit(word, Canonical(word))
		}
	})
}

// Synonyms gives the other words that programmers use for a word or a term, the commonest first.
func Synonyms(word string) []string {
	term := termOf(word)
	var found []string
	for _, concept := range meanings().concepts[term] {
		for _, member := range meanings().members[concept] {
			if Canonical(member) != term && !slices.Contains(found, member) {
				found = append(found, member)
			}
		}
	}
	return found
}

// termOf takes a word or a term: a stem does not always stem to itself.
func termOf(word string) string {
	if _, ok := meanings().concepts[word]; ok {
		return word
	}
	return Canonical(word)
}

// Concepts names the groups of synonyms that a term belongs to, each by its first word.
func Concepts(term string) []string { return meanings().concepts[term] }

// Opposite reports whether two terms name operations that undo each other, or the two ends of something.
func Opposite(a, b string) bool {
	if meanings().opposites[[2]string{a, b}] {
		return true
	}
	if len(a) > len(b) {
		a, b = b, a
	}
	prefix, ok := strings.CutSuffix(b, a)
	return ok && len(a) > 2 && (prefix == "un" || prefix == "de" || prefix == "dis" || prefix == "non")
}

// Want is one word of a query, and the terms that satisfy it.
type Want struct {
	Word  string   // as typed, in lower case
	Terms []string // the word's own term first, then those of its synonyms
}

// Query reads a user's query: one Want for each distinct word that is no stop word.
func Query(text string) []Want {
	var wants []Want
	EachTerm(text, func(word, term string) {
		if slices.ContainsFunc(wants, func(w Want) bool { return w.Terms[0] == term }) {
			return
		}
		want := Want{Word: word, Terms: []string{term}}
		for _, synonym := range Synonyms(word) {
			if other := Canonical(synonym); !slices.Contains(want.Terms, other) {
				want.Terms = append(want.Terms, other)
			}
		}
		wants = append(wants, want)
	})
	return wants
}
