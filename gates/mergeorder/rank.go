package mergeorder

import "slices"

// choose marks a largest set of nodes that can land. Where those that go first make a set as large, it is theirs.
func choose(nodes []node, goesFirst func(i, j int) bool) []bool {
	chosen := chooseMost(nodes)
	ranked := chooseByRank(nodes, goesFirst)
	for _, group := range connected(nodes, func(n node) []int { return slices.Concat(n.conflicts, n.needs) }) {
		leftOutOf := func(set []bool) int {
			return len(slices.DeleteFunc(slices.Clone(group), func(i int) bool { return set[i] }))
		}
		if leftOutOf(ranked) > leftOutOf(chosen) {
			continue
		}
		for _, i := range group {
			chosen[i] = ranked[i]
		}
	}
	return chosen
}

// chooseByRank marks nodes with no conflict among them, and with all that each one needs.
// A node is decided after its needs and the rivals that go first, so it gives way only to one that lands.
func chooseByRank(nodes []node, goesFirst func(i, j int) bool) []bool {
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
