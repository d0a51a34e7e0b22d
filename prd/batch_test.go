package prd

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"testing/fstest"
)

// TestConflictsAreThoseOfEachPair holds the short cuts for whole batches to a plain comparison, on plans with cycles and waves out of order.
func TestConflictsAreThoseOfEachPair(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	paths := []string{"a", "A/b", "a/", "a/b/c.go", "a/*.go", "a/b*/c.go", "**/c.go", "{a,d}/e", "d/e", "d/f", "g", "h/i", "h/j"}
	opts := WaveOptions{AssumeIndependent: true}
	for range 200 {
		items := make([]Item, 12)
		for i := range items {
			items[i] = Item{ID: fmt.Sprint("t", i), Wave: fmt.Sprint(random.IntN(4)), Files: []string{paths[random.IntN(len(paths))]}}
			for range random.IntN(3) {
				items[i].BlockedBy = append(items[i].BlockedBy, fmt.Sprint("t", random.IntN(len(items)+4)))
			}
		}
		p := NewPlan(items, nil, nil, fstest.MapFS{})
		batches := p.Batches()
		for i, conflicts := range p.Conflicts(batches, opts) {
			var want []Conflict
			for j, item := range batches[i].Items {
				for _, other := range batches[i].Items[:j] {
					want = append(want, plainConflict(p, other, item)...)
				}
			}
			if !slices.Equal(conflicts, want) {
				t.Fatalf("got %v, want %v", conflicts, want)
			}
		}
	}
}

func plainConflict(p *Plan, earlier, later Item) []Conflict {
	if p.ancestors(later.ID)[earlier.ID] {
		return []Conflict{{Reason: Waits, Item: later.ID, Other: earlier.ID}}
	}
	if p.ancestors(earlier.ID)[later.ID] {
		return []Conflict{{Reason: Waits, Item: earlier.ID, Other: later.ID}}
	}
	c := Conflict{Item: earlier.ID, Other: later.ID}
	if c.meet(SameFile, footprintOf(earlier, WaveOptions{}).declared, footprintOf(later, WaveOptions{}).declared) {
		return []Conflict{c}
	}
	return nil
}
