package prd

import (
	"cmp"
	"slices"

	"gitgm/prd/internal/label"
)

// ancestry finds the items of a batch that wait for each other, without a walk through all earlier batches for each.
type ancestry struct {
	plan *Plan
	// turns has each batch's place in the order of phases and waves, from 1.
	turns []int
	// latest has, for each item, the last turn that it or anything that it waits for is in.
	latest []int
}

func newAncestry(p *Plan, batches []Batch) ancestry {
	a := ancestry{plan: p, turns: make([]int, len(batches)), latest: make([]int, len(p.Items))}
	inOrder := make([]int, len(batches))
	for i := range inOrder {
		inOrder[i] = i
	}
	slices.SortFunc(inOrder, func(i, j int) int {
		return cmp.Or(label.CompareNumbers(batches[i].Phase, batches[j].Phase), label.CompareNumbers(batches[i].Wave, batches[j].Wave))
	})
	blocks := make([][]int, len(p.Items))
	p.eachEdge(func(before, after int) { blocks[before] = append(blocks[before], after) })
	for place, batch := range slices.Backward(inOrder) {
		a.turns[batch] = place + 1
		for _, item := range batches[batch].Items {
			a.spread(p.index[item.ID], place+1, blocks)
		}
	}
	return a
}

// spread gives a turn to an item and to all that wait for it, unless they have a later one.
func (a ancestry) spread(item, turn int, blocks [][]int) {
	if a.latest[item] != 0 {
		return
	}
	a.latest[item] = turn
	for _, next := range blocks[item] {
		a.spread(next, turn, blocks)
	}
}

// within returns ancestors of an item, and among them all that are in the batch with this number.
func (a ancestry) within(batch int, id string) map[string]bool {
	return a.plan.ancestorsThrough(id, func(item int) bool { return a.latest[item] >= a.turns[batch] })
}

// ancestors returns the ids of the items to which a chain of dependencies leads from id.
func (p *Plan) ancestors(id string) map[string]bool {
	return p.ancestorsThrough(id, func(int) bool { return true })
}

// ancestorsThrough follows only the dependencies on items that leadsOn picks, by their place in the plan.
func (p *Plan) ancestorsThrough(id string, leadsOn func(item int) bool) map[string]bool {
	seen := map[string]bool{}
	for todo := []string{id}; len(todo) > 0; todo = todo[1:] {
		for _, next := range p.find(todo[0]).BlockedBy {
			if place, known := p.index[next]; !seen[next] && (!known || leadsOn(place)) {
				seen[next] = true
				todo = append(todo, next)
			}
		}
	}
	return seen
}
