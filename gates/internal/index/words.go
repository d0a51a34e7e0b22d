package index

import (
	"math"

	"gitgm/gates/internal/words"
)

// Holding returns the functions that hold most of a query's words or their synonyms, and of those the ones that stress them most.
func (x *Index) Holding(wants []words.Want, limit int) []Function {
	const (
		perWord = 1 << 13 // above any weight times rarity
		synonym = 0.5
	)
	return ask(x, func(v *view) []Function {
		var found []scored
		for seg, l := range v.layers {
			scores, best := make([]float32, seg.functions), make([]float32, seg.functions)
			for _, want := range wants {
				factor := float32(math.Log(float64(v.functions+2) / float64(v.frequency(want.Terms[0])+1)))
				for i, term := range want.Terms {
					if i == 1 {
						factor *= synonym
					}
					seg.postingsOf(hashOf(term)).each(func(function int, weight uint8) {
						best[function] = max(best[function], perWord/float32(min(i+1, 2))+factor*float32(weight))
					})
				}
				for function, score := range best {
					scores[function] += score
				}
				clear(best)
			}
			found = l.collect(found, seg, scores)
		}
		return x.best(v, found, limit, nil)
	})
}

// Sample returns some functions from all over the repository, the same ones each time.
func (x *Index) Sample(limit int) []Function {
	return ask(x, func(v *view) []Function {
		var found []scored
		for seg, l := range v.layers {
			scores := make([]float32, seg.functions)
			for function := range scores {
				scores[function] = float32(seg.identityOf(function).body) + 1
			}
			found = l.collect(found, seg, scores)
		}
		return x.best(v, found, limit, nil)
	})
}
