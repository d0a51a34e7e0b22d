package mergeorder

import "slices"

// node is a lane in the graph of lanes. Nodes are known by their positions, and an earlier one wins a tie.
type node struct {
	// conflicts are the nodes that it does not merge with.
	conflicts []int
	// needs are the nodes that must land before it.
	needs []int
	// neighbours are further nodes whose merge may bear on its own.
	neighbours []int
}

// independentGroups splits the nodes into sets that have no bearing on each other.
func independentGroups(nodes []node) [][]int {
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
		for _, j := range slices.Concat(n.conflicts, n.needs, n.neighbours) {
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

// choose marks nodes with no conflict among them, and with all that each one needs.
// A node is decided after its needs and the rivals that go first, so it gives way only to one that lands.
func choose(nodes []node, goesFirst func(i, j int) bool) []bool {
	chosen := make([]bool, len(nodes))
	// Ranks and needs may run in a circle.
	seen := make([]bool, len(nodes))
	var decide func(i int)
	decide = func(i int) {
		if seen[i] {
			return
		}
		seen[i] = true
		hasNeeds := true
		for _, need := range nodes[i].needs {
			decide(need)
			hasNeeds = hasNeeds && chosen[need]
		}
		for _, rival := range nodes[i].conflicts {
			if !seen[rival] && goesFirst(rival, i) {
				decide(rival)
			}
		}
		chosen[i] = hasNeeds && !slices.ContainsFunc(nodes[i].conflicts, func(rival int) bool { return chosen[rival] })
	}
	for i := range nodes {
		decide(i)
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
