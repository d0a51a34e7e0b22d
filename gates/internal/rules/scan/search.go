package scan

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"gitgm/gates/internal/code/index"
	"gitgm/gates/internal/code/similar"
	"gitgm/gates/internal/code/source"
	"gitgm/gates/internal/gate"
	"gitgm/gates/ledger"
)

const (
	shortlist = 300
	maxHits   = 10
	maxNear   = 5
	// A helper of tests is of use only to tests.
	testWorth = 0.6
)

// Hit is a function that a search found.
type Hit struct {
	Path   string  `json:"path"`
	Line   int     `json:"line"`
	Symbol string  `json:"symbol"`
	Lane   string  `json:"lane"`
	Score  float64 `json:"score"` // from 0 to 1
	// Lacks are the words of the query that a near match does not have.
	Lacks []string `json:"lacks,omitempty"`
	// Like is the draft's function that this one resembles, and Evidence is what they share.
	Like     string `json:"like,omitempty"`
	Evidence string `json:"evidence,omitempty"`
	// Close is set when it may well do the job of that function.
	Close bool `json:"close,omitempty"`
}

// Result is what one scan found.
type Result struct {
	// Lane is the lane that searched. A hit with its name is in the files at hand.
	Lane string `json:"lane"`
	// Hits answer the whole query, and Near a part of it; the best first.
	Hits []Hit `json:"hits"`
	Near []Hit `json:"near"`
	// Attempts counts the distinct queries for this concern so far, and Misses those with no hit.
	Attempts int  `json:"attempts"`
	Misses   int  `json:"misses"`
	Absent   bool `json:"absent"`
	// Suggestions are queries to try after a miss.
	Suggestions []string `json:"suggestions"`
	// Warnings say what could not be searched or recorded.
	Warnings []string `json:"warnings"`
}

// Warn adds an error, if there is one, to the warnings.
func (r *Result) Warn(err error) {
	if err != nil {
		r.Warnings = append(r.Warnings, err.Error())
	}
}

func hitOf(s *gate.Subject, f *index.Function, score float64) Hit {
	return Hit{Path: f.Path, Line: f.Line, Symbol: f.Symbol(), Lane: cmp.Or(f.Lane, s.Lane).Name, Score: score}
}

// rounded drops the digits that mean nothing.
func (h Hit) rounded() Hit {
	h.Score = math.Round(h.Score*1000) / 1000
	return h
}

// answer is a function set against a query.
type answer struct {
	*index.Function
	similar.Answer
}

// Words searches all lanes for a query, and returns the event that records it too.
func Words(s *gate.Subject, q Query, label string) (*Result, Event) {
	x := s.Index()
	result := &Result{Lane: s.Lane.Name}
	answers := rank(x, q)
	for _, a := range answers {
		hit := hitOf(s, a.Function, a.Score).rounded()
		for i, has := range a.Has {
			if !has {
				hit.Lacks = append(hit.Lacks, q[i].Word)
			}
		}
		if a.Whole && len(result.Hits) < maxHits {
			result.Hits = append(result.Hits, hit)
		} else if !a.Whole && len(result.Near) < maxNear {
			result.Near = append(result.Near, hit)
		}
	}
	result.Warn(x.Err())
	event := result.event()
	event.Query = strings.Join(q.words(), " ")
	event.For = strings.TrimSpace(label)

	earlier, _ := ledger.Of[Event](s.Ledger, s.Lane) // recording reports the failure
	tried := attemptsAt(event, earlier, time.Now())
	result.Attempts = len(tried)
	result.Misses = tried.misses()
	result.Absent = tried[q.key()] && result.Misses >= Misses
	if len(result.Hits) == 0 && !result.Absent {
		result.Suggestions = suggest(x, q, answers, tried)
	}
	return result, event
}

func (r *Result) event() Event {
	event := Event{Hits: len(r.Hits), Incomplete: len(r.Warnings) > 0}
	if len(r.Hits) > 0 {
		event.Top = fmt.Sprintf("%s:%d", r.Hits[0].Path, r.Hits[0].Line)
	}
	return event
}

func rank(x *index.Index, q Query) []answer {
	var answers []answer
	for _, f := range x.Holding(q, shortlist) {
		a := answer{&f, similar.Answers(f.Compared(), q, x)}
		if source.IsTest(f.Path) {
			a.Score *= testWorth
		}
		if slices.Contains(a.Has, true) {
			answers = append(answers, a)
		}
	}
	slices.SortStableFunc(answers, func(a, b answer) int { return cmp.Compare(b.Score, a.Score) })
	return answers
}

// Draft is some functions of a file that stands, or would stand, at a path.
type Draft struct {
	Path      string
	File      *source.File
	Functions []*source.Function
}

// Like ranks the existing functions nearest to those of drafts, and returns the event that records it too.
func Like(s *gate.Subject, drafts []Draft) (*Result, Event) {
	x := s.Index()
	var hits []Hit
	var symbols []string
	for _, draft := range drafts {
		skip := func(f *index.Function) bool {
			if source.IsOnlyTest(f.Path) && !source.IsTest(draft.Path) {
				return true
			}
			inDraftsFile := f.Lane == nil && f.Path == draft.Path
			return inDraftsFile && slices.ContainsFunc(draft.Functions, func(fn *source.Function) bool { return fn.Symbol() == f.Symbol() })
		}
		for _, fn := range draft.Functions {
			symbols = append(symbols, fn.Symbol())
			matches := x.Rank(draft.Path, draft.File, fn, skip)
			for _, m := range matches[:min(len(matches), maxHits)] {
				hit := hitOf(s, &m.Function, m.Score)
				hit.Like = fn.Symbol()
				hit.Evidence = m.Evidence
				hit.Close = m.Plausible
				hits = append(hits, hit)
			}
		}
	}
	slices.SortStableFunc(hits, func(a, b Hit) int { return cmp.Compare(b.Score, a.Score) })
	result := &Result{Lane: s.Lane.Name}
	for _, hit := range hits {
		same := func(h Hit) bool { return h.Path == hit.Path && h.Line == hit.Line && h.Lane == hit.Lane }
		if len(result.Hits) < maxHits && !slices.ContainsFunc(result.Hits, same) {
			result.Hits = append(result.Hits, hit.rounded())
		}
	}
	result.Warn(x.Err())
	event := result.event()
	event.Like = symbols
	return result, event
}
