package similar

import (
	"cmp"
	"hash/crc32"
	"math"
	"slices"

	"gitgm/gates/internal/code/shape"
)

// Function is a profile and the path of its file in the repository.
type Function struct {
	Path    string
	Profile *Profile
	Sketch  shape.Sketch
}

// Match is one candidate, judged.
type Match struct {
	Candidate int     // its place in the list that Rank was given
	Score     float64 // from 0 to 1
	Duplicate bool    // the query does this candidate's job: worth a finding
	Plausible bool    // it comes near enough to that to be shown beside a finding
	Evidence  string  // what the two share, as a phrase for a message; only for the first few
}

const (
	contenders = 8   // how many of the best candidates may be called duplicates
	leaders    = 3   // and how many of them stand apart from the field
	doubt      = 2.5 // how far below the threshold a contender is still plausible
)

// Rank is stage two: it orders the candidates, best first. The caller leaves the query itself out of them.
func Rank(query Function, candidates []Function, corpus *Corpus) []Match {
	m := fitted()
	ranked := compare(query, candidates, corpus)
	m.sort(ranked)
	matches := make([]Match, len(ranked))
	for i, c := range ranked {
		matches[i] = Match{Candidate: c.index, Score: 1 / (1 + math.Exp((m.stranger+4-c.score)/3))}
		confidence := m.decide.dot(&c.signals)
		if c.place < contenders && confidence >= m.threshold-doubt && c.pair.exemption() == "" {
			matches[i].Duplicate = confidence >= m.threshold
			matches[i].Plausible = true
		}
		if i < leaders || matches[i].Plausible {
			matches[i].Evidence = c.pair.evidence()
		}
	}
	return matches
}

// compared is a candidate with its signals.
type compared struct {
	index   int
	pair    *pair
	signals vector
	score   float64
	code    uint32 // the same for copies of each other
	place   int    // in the order, where such copies share one
}

func compare(query Function, candidates []Function, corpus *Corpus) []*compared {
	comparer := newComparer(query, corpus)
	all := make([]*compared, len(candidates))
	for i, candidate := range candidates {
		all[i] = &compared{index: i, pair: comparer.pair(candidate), code: crc32.ChecksumIEEE(candidate.Sketch)}
	}
	countCrowds(all)
	for _, c := range all {
		c.signals = c.pair.measure()
	}
	return all
}

// sort puts the best first, and then tells each how far ahead of the field it is.
func (m *model) sort(all []*compared) {
	for _, c := range all {
		c.signals[marginSignal] = 0
		c.score = m.order.dot(&c.signals)
	}
	slices.SortStableFunc(all, func(a, b *compared) int { return cmp.Compare(b.score, a.score) })
	// Many copies of one function must not crowd out the next.
	places := map[uint32]int{}
	for _, c := range all {
		if _, seen := places[c.code]; !seen {
			places[c.code] = len(places)
		}
		c.place = places[c.code]
	}
	// The field starts after the leaders, since an original may have a twin.
	// A small repository has no field to speak of, so a stranger's usual score stands in for it.
	field := m.stranger
	if i := slices.IndexFunc(all, func(c *compared) bool { return c.place == leaders }); i >= 0 {
		field = max(field, all[i].score)
	}
	for _, c := range all {
		c.signals[marginSignal] = math.Tanh((c.score - field) / 8)
	}
}
