package index

import (
	"math"

	"gitgm/gates/internal/code/words"
)

// Holding returns the functions that hold most of a query's words or their synonyms, and of those the ones that stress them most.
func (x *Index) Holding(wants []words.Want, limit int) []Function {
	const (
		perWord = 1000 // so that another word outweighs most stress on one
		synonym = 0.6
	)
	return x.search(limit, nil, func(v *view, seg *segment, scores []float32) {
		best := make([]float32, seg.functions)
		for _, want := range wants {
			rarity := float32(math.Log(float64(v.functions+2) / float64(v.frequency(want.Terms[0])+1)))
			credit := float32(1)
			for _, term := range want.Terms {
				seg.postingsOf(hashOf(term)).each(func(function int, weight uint8) {
					best[function] = max(best[function], credit*(perWord+rarity*float32(weight)))
				})
				credit = synonym
			}
			for function, score := range best {
				scores[function] += score
			}
			clear(best)
		}
	})
}

// Sample returns some functions from all over the repository, the same ones each time.
func (x *Index) Sample(limit int) []Function {
	return x.search(limit, nil, func(_ *view, seg *segment, scores []float32) {
		for function := range scores {
			scores[function] = float32(seg.identityOf(function).body) + 1
		}
	})
}
