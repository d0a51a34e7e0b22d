package similar

import (
	"cmp"
	"math"
	"slices"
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
	var probes []Probe
	for _, term := range query.Terms() {
		if frequency := stats.Frequency(term.Text); frequency > 0 {
			r := rarity(frequency, stats.Functions())
			probes = append(probes, Probe{term.Text, float32(float64(term.Weight) * r * r)})
		}
	}
	return probes
}

func rarity(frequency, functions int) float64 {
	return math.Log(1 + float64(functions)/float64(frequency+1))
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
