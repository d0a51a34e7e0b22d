package mergeorder

import (
	"math/bits"
	"math/rand/v2"
	"slices"
	"testing"
)

func randomNodes(random *rand.Rand, count int) []node {
	nodes := make([]node, count)
	for i := range nodes {
		for j := range i {
			if roll := random.IntN(2 * count); roll < 5 {
				nodes[i].conflicts = append(nodes[i].conflicts, j)
				nodes[j].conflicts = append(nodes[j].conflicts, i)
			} else if roll == 5 {
				nodes[i].needs = append(nodes[i].needs, j)
			} else if roll == 6 {
				nodes[j].neighbours = append(nodes[j].neighbours, i)
			}
		}
	}
	return nodes
}

func canLand(nodes []node, has func(int) bool) bool {
	for i, n := range nodes {
		if has(i) && (slices.ContainsFunc(n.conflicts, has) || slices.ContainsFunc(n.needs, func(j int) bool { return !has(j) })) {
			return false
		}
	}
	return true
}

func TestChooseLandsAsManyAsAnySetCan(t *testing.T) {
	for seed := range uint64(300) {
		nodes := randomNodes(rand.New(rand.NewPCG(seed, 0)), 10)
		most := 0
		for set := range uint(1 << len(nodes)) {
			if canLand(nodes, func(i int) bool { return set&(1<<i) != 0 }) {
				most = max(most, bits.OnesCount(set))
			}
		}
		chosen := choose(nodes, func(i, j int) bool { return (i < j) == ((i+j)%2 == 0) })
		count := len(slices.DeleteFunc(slices.Clone(chosen), func(is bool) bool { return !is }))
		if !canLand(nodes, func(i int) bool { return chosen[i] }) || count != most {
			t.Fatalf("seed %d: chose %v of %+v, and %d can land", seed, chosen, nodes, most)
		}
	}
}

func TestALargeGroupStillLandsInOrder(t *testing.T) {
	for _, count := range []int{maxExact, 10 * maxExact} {
		nodes := randomNodes(rand.New(rand.NewPCG(1, 0)), count)
		chosen := chooseMost(nodes)
		if !canLand(nodes, func(i int) bool { return chosen[i] }) || !slices.Contains(chosen, true) {
			t.Fatalf("chose %v", chosen)
		}
		order := sequence(nodes, chosen)
		for position, i := range order {
			for _, need := range nodes[i].needs {
				if !slices.Contains(order[:position], need) {
					t.Fatalf("%d comes before %d, which it needs", i, need)
				}
			}
		}
	}
}

func TestANodeGivesWayOnlyToOneThatGoesFirstAndLands(t *testing.T) {
	for seed := range uint64(300) {
		random := rand.New(rand.NewPCG(seed, 0))
		nodes := randomNodes(random, 10)
		for i := range nodes {
			nodes[i].needs = nil
		}
		rank := random.Perm(len(nodes))
		chosen := chooseByRank(nodes, func(i, j int) bool { return rank[i] < rank[j] })
		for i, n := range nodes {
			givesWay := slices.ContainsFunc(n.conflicts, func(j int) bool { return chosen[j] && rank[j] < rank[i] })
			if chosen[i] == givesWay {
				t.Fatalf("seed %d: chose %v of %+v, with the ranks %v", seed, chosen, nodes, rank)
			}
		}
	}
}
