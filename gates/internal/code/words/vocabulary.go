package words

import (
	"embed"
	"slices"
	"strings"
	"sync"
)

//go:embed tables/*.txt
var tables embed.FS

// rows gives the fields of each line of a table that is no comment.
func rows(name string) [][]string {
	text, err := tables.ReadFile("tables/" + name + ".txt")
	if err != nil {
		panic(err) // the tables are compiled in
	}
	var found [][]string
	for line := range strings.Lines(string(text)) {
		if fields := strings.Fields(line); len(fields) > 0 && fields[0] != "#" {
			found = append(found, fields)
		}
	}
	return found
}

// spelling is what it takes to turn a word into a term.
type spelling struct {
	stop      map[string]bool
	irregular map[string]string // a word to its base, where the endings would mislead
	spelled   map[string]string // an abbreviation to its word
	known     map[string]bool   // the words of all tables, which compounds are made of
}

var spellings = sync.OnceValue(func() *spelling {
	s := &spelling{stop: map[string]bool{}, irregular: byFirst("irregular"), spelled: byFirst("abbreviations"), known: map[string]bool{}}
	for _, row := range rows("stop") {
		for _, word := range row {
			s.stop[word] = true
		}
	}
	for _, name := range []string{"verbs", "nouns", "abbreviations", "irregular", "opposites", "parts"} {
		for _, row := range rows(name) {
			for _, entry := range row {
				each(entry, func(word string) { s.known[word] = true })
			}
		}
	}
	return s
})

// byFirst maps each word of a table's entries, written "first=other,other", to the first.
func byFirst(name string) map[string]string {
	found := map[string]string{}
	for _, row := range rows(name) {
		for _, entry := range row {
			first, others, _ := strings.Cut(entry, "=")
			found[first] = first
			for word := range strings.SplitSeq(others, ",") {
				found[word] = first
			}
		}
	}
	return found
}

// meaning is how terms relate to each other.
type meaning struct {
	synonyms  map[string][]string // a term to the other words of its groups
	related   map[string][]string // the same, as terms
	opposites map[[2]string]bool
}

var meanings = sync.OnceValue(func() *meaning {
	m := &meaning{synonyms: map[string][]string{}, related: map[string][]string{}, opposites: map[[2]string]bool{}}
	for _, row := range rows("verbs") {
		m.addGroup(row)
	}
	for _, row := range rows("nouns") {
		m.addGroup(row)
	}
	for _, row := range rows("opposites") {
		for _, entry := range row {
			left, right, _ := strings.Cut(entry, "/")
			for a := range strings.SplitSeq(left, ",") {
				for b := range strings.SplitSeq(right, ",") {
					m.opposites[[2]string{Canonical(a), Canonical(b)}] = true
					m.opposites[[2]string{Canonical(b), Canonical(a)}] = true
				}
			}
		}
	}
	return m
})

func (m *meaning) addGroup(group []string) {
	terms := make([]string, len(group))
	for i, word := range group {
		terms[i] = Canonical(word)
	}
	for _, term := range terms {
		for i, other := range terms {
			if other != term && !slices.Contains(m.related[term], other) {
				m.related[term] = append(m.related[term], other)
				m.synonyms[term] = append(m.synonyms[term], group[i])
			}
		}
	}
}
