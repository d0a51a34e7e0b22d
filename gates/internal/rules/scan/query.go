// Package scan searches every lane for a concern before code is written for it, and holds a lane to having searched.
package scan

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"gitgm/gates/internal/code/words"
	"gitgm/gates/ledger"
	"gitgm/gates/step"
)

const (
	maxWords = 12
	// Misses is how many distinct queries must miss before a concern counts as absent.
	Misses = 4
	// memory is how long a miss counts: the code moves on.
	memory = 24 * time.Hour
)

// Query is the words of one search.
type Query []words.Want

// ParseQuery refuses what is too little, or too much, to describe one concern.
func ParseQuery(text string) (Query, error) {
	q := Query(words.Query(text))
	typed := slices.DeleteFunc(words.Split(text), words.IsStop)
	switch {
	case len(q) > maxWords:
		return nil, fmt.Errorf("a scan takes at most %d words, and this has %d: keep those that name the job", maxWords, len(q))
	case len(q) >= 2 && len(slices.Compact(typed)) >= 2:
		return q, nil
	}
	why := "one word finds too much or nothing"
	if filler := slices.DeleteFunc(words.Split(text), func(word string) bool { return !words.IsStop(word) }); len(filler) > 0 {
		why = fmt.Sprintf("%q is too common to count", filler[0])
	}
	return nil, fmt.Errorf("a scan needs at least two different words, and %s: give a verb and its object, as in: %s", why, step.GM("scan", "parse", "duration"))
}

func (q Query) words() []string {
	typed := make([]string, len(q))
	for i, want := range q {
		typed[i] = want.Word
	}
	return typed
}

// terms are the same for two queries that differ only in order, case or endings.
func (q Query) terms() []string {
	terms := make([]string, len(q))
	for i, want := range q {
		terms[i] = want.Terms[0]
	}
	slices.Sort(terms)
	return terms
}

func (q Query) key() string { return strings.Join(q.terms(), " ") }

// Event is a scan on the record: of words, or of a draft's functions.
type Event struct {
	Query string `json:"query,omitempty"`
	For   string `json:"for,omitempty"`
	// Like lists the functions of a draft.
	Like []string `json:"like,omitempty"`
	Hits int      `json:"hits"`
	// Top is the best hit, as path:line.
	Top string `json:"top,omitempty"`
	// Incomplete marks a search that could not see everything, and so is no miss.
	Incomplete bool `json:"incomplete,omitempty"`
	// ByHook marks a scan that was made for an agent before its edit, and so is not its own.
	ByHook bool `json:"by_hook,omitempty"`
}

// EventType is "scan".
func (Event) EventType() string { return "scan" }

func (e Event) query() Query { return words.Query(e.Query) }

// attempts maps each distinct query for a concern to whether its latest run missed.
type attempts map[string]bool

// attemptsAt gathers the scans for the concern of the newest: those with
// its label, or else the run of unlabelled ones that share words.
func attemptsAt(newest Event, earlier []ledger.Entry[Event], now time.Time) attempts {
	found := attempts{}
	var terms []string
	note := func(e Event) {
		q := e.query()
		if _, later := found[q.key()]; !later {
			found[q.key()] = e.Hits == 0 && !e.Incomplete
		}
		terms = append(terms, q.terms()...)
	}
	note(newest)
	for _, entry := range slices.Backward(earlier) {
		e := entry.Body
		if e.Query == "" || now.Sub(entry.Time) > memory || !strings.EqualFold(e.For, newest.For) {
			continue
		}
		if e.For != "" || slices.ContainsFunc(e.query().terms(), func(term string) bool { return slices.Contains(terms, term) }) {
			note(e)
		}
	}
	return found
}

func (a attempts) misses() int {
	n := 0
	for _, missed := range a {
		if missed {
			n++
		}
	}
	return n
}
