package memory

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"unicode"

	"gitgm/gates/internal/code/words"
)

// Recall returns the memories that have any of a query's words or their synonyms, best first. With no query it returns all, newest first.
func (s *Store) Recall(query string) ([]Memory, error) {
	all, err := s.All()
	slices.Reverse(all)
	if strings.TrimSpace(query) == "" {
		return all, err
	}
	return memoriesOf(rank(all, query)), err
}

// Bearing returns up to limit memories that bear on a text, such as an item's subject and files, best first.
// Nobody asked for them, so one common word or a synonym alone is not enough.
func (s *Store) Bearing(text string, limit int) ([]Memory, error) {
	all, err := s.All()
	slices.Reverse(all)
	hits := slices.DeleteFunc(rank(all, text), func(h hit) bool { return h.exact < 2 && !h.rare })
	return memoriesOf(hits[:min(len(hits), limit)]), err
}

// hit is how well a memory answers a query.
type hit struct {
	Memory
	score float64
	// exact counts the query's own words in it, and rare is set when few other memories have one of them.
	exact int
	rare  bool
}

// How much of a word a memory must have.
const (
	exactWeight   = 1
	synonymWeight = 0.5
	partWeight    = 0.3
)

// rank scores each word by its rarity among the memories, and a short memory above a long one. Ties keep their order.
func rank(memories []Memory, query string) []hit {
	hits := make([]hit, len(memories))
	texts := make([]string, len(memories))
	terms := make([][]string, len(memories))
	for i, m := range memories {
		hits[i].Memory = m
		texts[i] = strings.ToLower(m.Text)
		terms[i] = append(words.Terms(m.Text), words.Canonical(m.Kind))
	}
	weights := make([]float64, len(memories))
	for _, want := range wants(query) {
		holders := 0
		for i := range memories {
			weights[i] = weigh(want, texts[i], terms[i])
			if weights[i] == exactWeight {
				holders++
			}
		}
		rarity := math.Log(2 + float64(len(memories))/float64(max(holders, 1)))
		for i, weight := range weights {
			hits[i].score += weight * rarity / (1 + float64(len(terms[i]))/100)
			if weight == exactWeight {
				hits[i].exact++
				hits[i].rare = hits[i].rare || holders <= max(3, len(memories)/20)
			}
		}
	}
	hits = slices.DeleteFunc(hits, func(h hit) bool { return h.score == 0 })
	slices.SortStableFunc(hits, func(a, b hit) int { return cmp.Compare(b.score, a.score) })
	return hits
}

// wants adds to a query's terms what they leave out, such as numbers, and all its words if it has only common ones.
func wants(query string) []words.Want {
	wanted := words.Query(query)
	none := len(wanted) == 0
	for word := range strings.FieldsSeq(strings.ToLower(query)) {
		if none || strings.ContainsFunc(word, unicode.IsDigit) && len(words.Terms(word)) == 0 {
			wanted = append(wanted, words.Want{Word: word})
		}
	}
	return wanted
}

func weigh(want words.Want, text string, terms []string) float64 {
	// A part of a word counts where words have no spaces between them, or the part is long.
	isPart := len(want.Word) >= 4 || len(want.Terms) == 0 || want.Word[0] > unicode.MaxASCII
	switch i := slices.IndexFunc(want.Terms, func(term string) bool { return slices.Contains(terms, term) }); {
	case i == 0:
		return exactWeight
	case i > 0:
		return synonymWeight
	case isPart && strings.Contains(text, want.Word):
		return partWeight
	}
	return 0
}

func memoriesOf(hits []hit) []Memory {
	var memories []Memory
	for _, h := range hits {
		memories = append(memories, h.Memory)
	}
	return memories
}
