package landing

import (
	"math/bits"
	"math/rand/v2"
	"slices"
	"testing"
)

func randomBranches(random *rand.Rand, count int) []Branch {
	branches := make([]Branch, count)
	for i := range branches {
		for j := range i {
			if roll := random.IntN(2 * count); roll < 5 {
				branches[i].Rivals, branches[j].Rivals = append(branches[i].Rivals, j), append(branches[j].Rivals, i)
			} else if roll == 5 {
				branches[i].Needs = append(branches[i].Needs, j)
			} else if roll == 6 {
				branches[j].Touches = append(branches[j].Touches, i)
			}
		}
	}
	return branches
}

func canLand(branches []Branch, has func(int) bool) bool {
	for i, branch := range branches {
		if has(i) && (slices.ContainsFunc(branch.Rivals, has) || slices.ContainsFunc(branch.Needs, func(j int) bool { return !has(j) })) {
			return false
		}
	}
	return true
}

func TestChooseLandsAsManyAsAnySetCan(t *testing.T) {
	for seed := range uint64(300) {
		branches := randomBranches(rand.New(rand.NewPCG(seed, 0)), 10)
		most := 0
		for set := range uint(1 << len(branches)) {
			if canLand(branches, func(i int) bool { return set&(1<<i) != 0 }) {
				most = max(most, bits.OnesCount(set))
			}
		}
		chosen := Choose(branches)
		count := len(slices.DeleteFunc(slices.Clone(chosen), func(is bool) bool { return !is }))
		if !canLand(branches, func(i int) bool { return chosen[i] }) || count != most {
			t.Fatalf("seed %d: chose %v of %+v, and %d can land", seed, chosen, branches, most)
		}
	}
}

func TestALargeTangleStillLandsInOrder(t *testing.T) {
	for _, count := range []int{MaxExact, 10 * MaxExact} {
		branches := randomBranches(rand.New(rand.NewPCG(1, 0)), count)
		chosen := Choose(branches)
		if !canLand(branches, func(i int) bool { return chosen[i] }) || !slices.Contains(chosen, true) {
			t.Fatalf("chose %v", chosen)
		}
		order := Order(branches, chosen)
		for position, i := range order {
			for _, need := range branches[i].Needs {
				if !slices.Contains(order[:position], need) {
					t.Fatalf("%d comes before %d, which it needs", i, need)
				}
			}
		}
	}
}
