package words

import (
	"slices"
	"strings"
)

// Stems splits an identifier or prose, and gives each word as it is indexed.
func Stems(text string) []string {
	found := Split(text)
	for i, word := range found {
		found[i] = Canonical(word)
	}
	return found
}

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
	emit := func(word string) {
		if !IsStop(word) {
			visit(word, Canonical(word))
		}
	}
	each(text, func(word string) {
		first, second := separate(strings.ToLower(word))
		emit(first)
		emit(second)
	})
}

// separate parts two known words that are run together, as in "makedirs". Any other word comes back first and whole.
func separate(word string) (first, second string) {
	const shortest, longest = 5, 18
	known := spellings().known
	if len(word) < shortest || len(word) > longest || known[word] {
		return word, ""
	}
	for cut := len(word) - 3; cut >= 2; cut-- {
		first = word[:cut]
		second = word[cut:]
		mayStart := known[first] && (cut > 2 || shortStarts[first])
		if !mayStart || second == "able" {
			continue
		}
		if known[second] || known[strings.TrimSuffix(second, "s")] {
			return first, second
		}
	}
	return word, ""
}

// shortStarts are the only words of two letters that may open a compound: "re" and "in" would cut up plain English.
var shortStarts = map[string]bool{"is": true, "to": true, "mk": true, "rm": true}

// Synonyms gives the other words that programmers use for a word or a term, the commonest first.
func Synonyms(word string) []string {
	// A stem does not always stem to itself.
	if found, ok := meanings().synonyms[word]; ok {
		return slices.Clone(found)
	}
	return slices.Clone(meanings().synonyms[Canonical(word)])
}

// Related gives the terms of a term's synonyms. The caller must not change the list.
func Related(term string) []string { return meanings().related[term] }

// Opposite reports whether two terms name operations that undo each other, or the two ends of something.
func Opposite(a, b string) bool {
	if meanings().opposites[[2]string{a, b}] {
		return true
	}
	if len(a) > len(b) {
		a, b = b, a
	}
	prefix, ok := strings.CutSuffix(b, a)
	return ok && len(a) > 2 && slices.Contains([]string{"un", "de", "dis", "non"}, prefix)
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
		wants = append(wants, Want{Word: word, Terms: append([]string{term}, Related(term)...)})
	})
	return wants
}

// Spell gives a word for a term, where the tables know one, or else the term.
func Spell(term string) string {
	for _, other := range Related(term) {
		if i := slices.Index(Related(other), term); i >= 0 {
			return meanings().synonyms[other][i]
		}
	}
	return term
}
