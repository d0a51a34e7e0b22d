package similar

import (
	"cmp"
	"math"
	"slices"

	"gitgm/gates/internal/code/words"
)

// Shortlist is how many candidates stage one should hand to Rank.
const Shortlist = 60

// Stats tells how common terms are in the code that is searched.
type Stats interface {
	Functions() int            // how many functions there are
	Frequency(term string) int // how many of them have the term
}

// Probe is one posting list to read in stage one.
type Probe struct {
	Term   string
	Factor float32
}

// Probes gives stage one of a search. A function's score is the sum, over the
// probes, of Factor times the Weight that it posted for Term. Rarity is in the
// factor and length is in the weight, so an index needs nothing else.
func Probes(query *Profile, stats Stats) []Probe {
	factors := map[string]float64{}
	var probes []Probe
	probe := func(term string, weight float64) {
		if frequency := stats.Frequency(term); frequency > 0 {
			if _, seen := factors[term]; !seen {
				probes = append(probes, Probe{Term: term})
			}
			r := rarity(term, frequency, stats.Functions())
			factors[term] = max(factors[term], weight*r*r)
		}
	}
	for _, f := range query.facts {
		probe(f.term, f.places.weight())
		if f.places&purpose != 0 {
			for _, synonym := range words.Related(f.term) {
				probe(synonym, synonymProbe*(f.places&purpose).weight())
			}
		}
	}
	for i := range probes {
		probes[i].Factor = float32(factors[probes[i].Term])
	}
	// The weakest probes have the longest lists, and change no shortlist.
	slices.SortStableFunc(probes, func(a, b Probe) int { return cmp.Compare(b.Factor, a.Factor) })
	return probes[:min(len(probes), maxProbes)]
}

const (
	synonymProbe = 0.25 // the worth of a synonym in stage one, beside the word itself
	maxProbes    = 120
)

// rarity is a term's inverse document frequency. A small repository cannot tell
// that "len" is common, so each is taken to hold some ordinary functions more.
func rarity(term string, frequency, functions int) float64 {
	ordinary := max(fitted().common[term], 1)
	return math.Log(float64(functions+ordinaryFunctions+1) / float64(frequency+ordinary))
}

// Memory is an inverted index in memory: the reference for stage one. The zero value is empty.
type Memory struct {
	functions int
	postings  map[string][]posting
}

type posting struct {
	function int32
	weight   uint8
}

// Add posts a function. Functions are numbered from 0 in the order of adding.
func (m *Memory) Add(p *Profile) {
	if m.postings == nil {
		m.postings = map[string][]posting{}
	}
	for _, term := range p.Terms() {
		m.postings[term.Text] = append(m.postings[term.Text], posting{int32(m.functions), term.Weight})
	}
	m.functions++
}

// Functions implements Stats.
func (m *Memory) Functions() int { return m.functions }

// Frequency implements Stats.
func (m *Memory) Frequency(term string) int { return len(m.postings[term]) }

// Nearest gives the numbers of the best functions for the probes, best first, at most limit of them.
func (m *Memory) Nearest(probes []Probe, limit int) []int {
	scores := make([]float32, m.functions)
	var found []int
	for _, probe := range probes {
		for _, p := range m.postings[probe.Term] {
			if scores[p.function] == 0 {
				found = append(found, int(p.function))
			}
			scores[p.function] += probe.Factor * float32(p.weight)
		}
	}
	slices.SortFunc(found, func(a, b int) int { return cmp.Or(cmp.Compare(scores[b], scores[a]), a-b) })
	return found[:min(limit, len(found))]
}
