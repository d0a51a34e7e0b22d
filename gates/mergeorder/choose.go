package mergeorder

import (
	"math/bits"
	"slices"
)

// node is a lane in the graph of lanes. Nodes are known by their positions, and an earlier one wins a tie.
type node struct {
	// conflicts are the nodes that it does not merge with.
	conflicts []int
	// needs are the nodes that must land before it.
	needs []int
	// neighbours are further nodes whose merge may bear on its own.
	neighbours []int
}

// maxExact is the largest group of linked nodes that is solved exactly. A larger one is solved greedily.
const maxExact = 40

// independentGroups splits the nodes into sets that have no bearing on each other.
func independentGroups(nodes []node) [][]int {
	return connected(nodes, func(n node) []int { return slices.Concat(n.conflicts, n.needs, n.neighbours) })
}

// connected groups the nodes that links joins, directly or not.
func connected(nodes []node, links func(node) []int) [][]int {
	leader := make([]int, len(nodes))
	for i := range leader {
		leader[i] = i
	}
	find := func(i int) int {
		for ; leader[i] != i; i = leader[i] {
			leader[i] = leader[leader[i]]
		}
		return i
	}
	for i, n := range nodes {
		for _, j := range links(n) {
			a := find(i)
			b := find(j)
			leader[max(a, b)] = min(a, b)
		}
	}
	groups := make([][]int, len(nodes))
	for i := range nodes {
		groups[find(i)] = append(groups[find(i)], i)
	}
	return slices.DeleteFunc(groups, func(group []int) bool { return group == nil })
}

// chooseMost marks a largest set of nodes with no conflict among them, and with all that each one needs.
func chooseMost(nodes []node) []bool {
	chosen := make([]bool, len(nodes))
	for _, group := range connected(nodes, func(n node) []int { return slices.Concat(n.conflicts, n.needs) }) {
		if len(group) <= maxExact {
			chooseExactly(nodes, group, chosen)
		} else {
			chooseGreedily(nodes, group, chosen)
		}
	}
	return chosen
}

// withNeeds lists a node after all that it needs, directly or not.
func withNeeds(nodes []node, i int, seen map[int]bool) []int {
	if seen[i] {
		return nil
	}
	seen[i] = true
	var list []int
	for _, need := range nodes[i].needs {
		list = append(list, withNeeds(nodes, need, seen)...)
	}
	return append(list, i)
}

// chooseExactly searches all sets of a group, each held as a mask of bits.
func chooseExactly(nodes []node, group []int, chosen []bool) {
	// Taking a node takes all of takes[i], and rules out all of bars[i].
	takes := make([]uint64, len(group))
	bars := make([]uint64, len(group))
	bit := func(n int) uint64 { return 1 << slices.Index(group, n) }
	for i, n := range group {
		for _, taken := range withNeeds(nodes, n, map[int]bool{}) {
			takes[i] |= bit(taken)
			for _, other := range nodes[taken].conflicts {
				bars[i] |= bit(other)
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
		hasItsNeeds := takes[i]&^(taken|open) == 0
		barsItself := bars[i]&takes[i] != 0
		if hasItsNeeds && !barsItself {
			search(taken|takes[i], open&^takes[i]&^bars[i])
			if bars[i]&open == 0 {
				return // it costs nothing, so leaving it out cannot do better
			}
		}
		search(taken, open&^(1<<i))
	}
	search(0, 1<<len(group)-1)
	for _, n := range group {
		chosen[n] = best&bit(n) != 0
	}
}

// chooseGreedily takes the nodes with the fewest conflicts first.
func chooseGreedily(nodes []node, group []int, chosen []bool) {
	byConflicts := slices.Clone(group)
	slices.SortStableFunc(byConflicts, func(a, b int) int { return len(nodes[a].conflicts) - len(nodes[b].conflicts) })
	for _, n := range byConflicts {
		taken := withNeeds(nodes, n, map[int]bool{})
		hasConflict := func(i int) bool {
			return slices.ContainsFunc(nodes[i].conflicts, func(other int) bool { return chosen[other] || slices.Contains(taken, other) })
		}
		if !slices.ContainsFunc(taken, hasConflict) {
			for _, i := range taken {
				chosen[i] = true
			}
		}
	}
}

// sequence lists the chosen nodes and then the others, each after those that it needs.
func sequence(nodes []node, chosen []bool) []int {
	var order []int
	seen := map[int]bool{}
	for _, wanted := range []bool{true, false} {
		for i := range nodes {
			if chosen[i] == wanted {
				order = append(order, withNeeds(nodes, i, seen)...)
			}
		}
	}
	return order
}
