package similar

import (
	"cmp"
	"slices"
)

// Function is a profile and the path of its file in the repository.
type Function struct {
	Path    string
	Profile *Profile
}

// Match is one candidate, judged.
type Match struct {
	Candidate int     // its place in the list that Rank was given
	Score     float64 // from 0 to 1
	Duplicate bool    // the query does this candidate's job: worth a finding
	Evidence  string  // what the two share, as a phrase for a message
}

// Rank is stage two: it orders the candidates, best first. The caller leaves the query itself out of them.
func Rank(query Function, candidates []Function, stats Stats) []Match {
	factors := map[string]float64{}
	var own float64
	for _, t := range query.Profile.Terms() {
		r := rarity(stats.Frequency(t.Text), stats.Functions())
		factors[t.Text] = float64(t.Weight) * r * r
		own += factors[t.Text] * float64(t.Weight)
	}
	matches := make([]Match, len(candidates))
	for i, c := range candidates {
		var sum float64
		for _, t := range c.Profile.Terms() {
			sum += factors[t.Text] * float64(t.Weight)
		}
		matches[i] = Match{Candidate: i, Score: min(1, sum/max(own, 1))}
	}
	slices.SortStableFunc(matches, func(a, b Match) int { return cmp.Compare(b.Score, a.Score) })
	return matches
}
