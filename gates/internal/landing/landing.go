// Package landing picks the most branches that can land together, and an order for them.
package landing

import (
	"math/bits"
	"slices"
)

// Branch is one candidate. Branches are known by their positions; an earlier one wins a tie.
type Branch struct {
	// Rivals are the branches that it conflicts with.
	Rivals []int
	// Needs are the branches that must land before it.
	Needs []int
	// Touches are further branches whose merge may bear on its own.
	Touches []int
}

// MaxExact is the largest tangle of branches that is solved exactly. A larger one is solved greedily.
const MaxExact = 40

// Groups splits the branches into sets that have no bearing on each other.
func Groups(branches []Branch) [][]int {
	return connected(branches, func(b Branch) []int { return slices.Concat(b.Rivals, b.Needs, b.Touches) })
}

func connected(branches []Branch, links func(Branch) []int) [][]int {
	leader := make([]int, len(branches))
	for i := range leader {
		leader[i] = i
	}
	find := func(i int) int {
		for ; leader[i] != i; i = leader[i] {
			leader[i] = leader[leader[i]]
		}
		return i
	}
	for i, branch := range branches {
		for _, j := range links(branch) {
			a := find(i)
			b := find(j)
			leader[max(a, b)] = min(a, b)
		}
	}
	groups := make([][]int, len(branches))
	for i := range branches {
		groups[find(i)] = append(groups[find(i)], i)
	}
	return slices.DeleteFunc(groups, func(group []int) bool { return group == nil })
}

// Choose marks a largest set of branches with no two rivals in it, and with all that each one needs.
func Choose(branches []Branch) []bool {
	chosen := make([]bool, len(branches))
	for _, tangle := range connected(branches, func(b Branch) []int { return slices.Concat(b.Rivals, b.Needs) }) {
		if len(tangle) <= MaxExact {
			chooseExactly(branches, tangle, chosen)
		} else {
			chooseGreedily(branches, tangle, chosen)
		}
	}
	return chosen
}

// withNeeds lists a branch after all that it needs, directly or not.
func withNeeds(branches []Branch, i int, seen map[int]bool) []int {
	if seen[i] {
		return nil
	}
	seen[i] = true
	var list []int
	for _, need := range branches[i].Needs {
		list = append(list, withNeeds(branches, need, seen)...)
	}
	return append(list, i)
}

func chooseExactly(branches []Branch, tangle []int, chosen []bool) {
	// Taking a branch takes all of takes[i], and rules out all of bars[i].
	takes := make([]uint64, len(tangle))
	bars := make([]uint64, len(tangle))
	bit := func(branch int) uint64 { return 1 << slices.Index(tangle, branch) }
	for i, branch := range tangle {
		for _, taken := range withNeeds(branches, branch, map[int]bool{}) {
			takes[i] |= bit(taken)
			for _, rival := range branches[taken].Rivals {
				bars[i] |= bit(rival)
			}
		}
	}
	var best uint64
	var search func(taken, open uint64)
	search = func(taken, open uint64) {
		if bits.OnesCount64(taken) > bits.OnesCount64(best) {
			best = taken
		}
		if bits.OnesCount64(taken|open) <= bits.OnesCount64(best) {
			return
		}
		i := bits.TrailingZeros64(open)
		if takes[i]&^(taken|open) == 0 && bars[i]&takes[i] == 0 {
			search(taken|takes[i], open&^takes[i]&^bars[i])
			if bars[i]&open == 0 {
				return // it costs nothing, so leaving it out cannot do better
			}
		}
		search(taken, open&^(1<<i))
	}
	search(0, 1<<len(tangle)-1)
	for _, branch := range tangle {
		chosen[branch] = best&bit(branch) != 0
	}
}

// chooseGreedily takes the branches with the fewest rivals first.
func chooseGreedily(branches []Branch, tangle []int, chosen []bool) {
	byRivals := slices.Clone(tangle)
	slices.SortStableFunc(byRivals, func(a, b int) int { return len(branches[a].Rivals) - len(branches[b].Rivals) })
	for _, branch := range byRivals {
		taken := withNeeds(branches, branch, map[int]bool{})
		clashes := func(i int) bool {
			return slices.ContainsFunc(branches[i].Rivals, func(rival int) bool { return chosen[rival] || slices.Contains(taken, rival) })
		}
		if !slices.ContainsFunc(taken, clashes) {
			for _, i := range taken {
				chosen[i] = true
			}
		}
	}
}

// Order lists the chosen branches and then the others, each after those that it needs.
func Order(branches []Branch, chosen []bool) []int {
	var order []int
	seen := map[int]bool{}
	for _, wanted := range []bool{true, false} {
		for i := range branches {
			if chosen[i] == wanted {
				order = append(order, withNeeds(branches, i, seen)...)
			}
		}
	}
	return order
}
