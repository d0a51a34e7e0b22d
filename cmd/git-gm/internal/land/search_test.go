package land

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"gitgm/gitops"
)

// world is a prober by rules: a list fails if it holds all of a breaking set, and does not merge if it holds a conflicting pair.
type world struct {
	breaking, conflicting [][]*candidate
	// tested holds each list that the test ran on.
	tested map[string]bool
}

func holdsAny(lanes []*candidate, sets [][]*candidate) bool {
	return slices.ContainsFunc(sets, func(set []*candidate) bool { return len(without(set, lanes)) == 0 })
}

func (w *world) merges(lanes []*candidate) (bool, error) { return !holdsAny(lanes, w.conflicting), nil }

func (w *world) passes(lanes []*candidate) (bool, error) {
	if holdsAny(lanes, w.conflicting) {
		return false, fmt.Errorf("asked to test %v, which do not merge", names(lanes))
	}
	w.tested[strings.Join(names(lanes), " ")] = true
	return !holdsAny(lanes, w.breaking), nil
}

func numberedLanes(count int) (lanes []*candidate) {
	for i := range count {
		lanes = append(lanes, &candidate{Lane: &gitops.Lane{Name: fmt.Sprint(i)}})
	}
	return lanes
}

func TestRunsForTwentyLanes(t *testing.T) {
	lanes := numberedLanes(20)
	for bad := -1; bad < len(lanes); bad++ {
		w := &world{tested: map[string]bool{}}
		most := 1
		if bad >= 0 {
			w.breaking = [][]*candidate{{lanes[bad]}}
			most = 8
		}
		s, err := sift(w, lanes)
		if err == nil && bad >= 0 {
			_, err = smallestSet(w, s.failing[0])
		}
		if err != nil || len(s.passing) != len(lanes)-len(w.breaking) || len(w.tested) > most {
			t.Errorf("with lane %d bad, %d pass after %d runs: %v", bad, len(s.passing), len(w.tested), err)
		}
	}
}

func randomWorld(random *rand.Rand) (*world, []*candidate) {
	lanes := numberedLanes(1 + random.IntN(12))
	some := func(count int) (set []*candidate) {
		for _, i := range random.Perm(len(lanes))[:min(count, len(lanes))] {
			set = append(set, lanes[i])
		}
		return set
	}
	w := &world{tested: map[string]bool{}}
	for range random.IntN(4) {
		w.breaking = append(w.breaking, some(1+random.IntN(3)))
	}
	for range random.IntN(3) {
		w.conflicting = append(w.conflicting, some(2))
	}
	for i, lane := range lanes {
		if i > 0 && random.IntN(5) == 0 {
			lane.needs = []*candidate{lanes[random.IntN(i)]}
		}
	}
	return w, lanes
}

func TestSiftLandsAllThatCanAndBlamesNoOther(t *testing.T) {
	for seed := range uint64(3000) {
		w, lanes := randomWorld(rand.New(rand.NewPCG(seed, 15)))
		s, err := sift(w, lanes)
		if err != nil || s.baseFails {
			t.Fatalf("seed %d: %+v, %v", seed, s, err)
		}
		wasTested := len(s.passing) == 0 || w.tested[strings.Join(names(s.passing), " ")]
		if !wasTested || holdsAny(s.passing, w.breaking) {
			t.Fatalf("seed %d: %v never passed", seed, names(s.passing))
		}
		if len(s.passing)+len(s.failing)+len(s.unmerged) != len(lanes) {
			t.Fatalf("seed %d: a lane is lost or doubled: %+v", seed, s)
		}
		for i, lane := range s.passing {
			if len(without(lane.needs, s.passing[:i])) > 0 {
				t.Fatalf("seed %d: %s comes before what it needs", seed, lane.Name)
			}
		}
		for _, lane := range without(lanes, s.passing) {
			longer := append(slices.Clone(s.passing), lane)
			if len(without(lane.needs, s.passing)) == 0 && !holdsAny(longer, w.breaking) && !holdsAny(longer, w.conflicting) {
				t.Fatalf("seed %d: %s is left, and could land", seed, lane.Name)
			}
		}
		for _, f := range s.failing {
			wantSmallestSet(t, seed, w, f, lanes)
		}
	}
}

func wantSmallestSet(t *testing.T, seed uint64, w *world, f failure, order []*candidate) {
	t.Helper()
	set, err := smallestSet(w, f)
	if err != nil || !holdsAny(withNeeds(set, order), w.breaking) || set[len(set)-1] != f.lane {
		t.Fatalf("seed %d: %v is blamed, and does not fail: %v", seed, names(set), err)
	}
	for i, lane := range set {
		rest := withNeeds(slices.Delete(slices.Clone(set), i, i+1), order)
		if !slices.Contains(rest, lane) && holdsAny(rest, w.breaking) {
			t.Fatalf("seed %d: %v fails without %s too", seed, names(set), lane.Name)
		}
	}
}
