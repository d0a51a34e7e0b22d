package land

import (
	"slices"
)

// prober answers for lists of lanes, each of which is merged in order onto the base. It remembers its answers.
type prober interface {
	// merges reports whether all of them merge with no conflict.
	merges(lanes []*candidate) (bool, error)
	// passes reports whether the result passes. It is asked only of lanes that merge.
	passes(lanes []*candidate) (bool, error)
}

// sifted is how a list of lanes falls apart.
type sifted struct {
	// passing merge and pass together, in this order.
	passing []*candidate
	// failing each made a list fail that passed without it.
	failing []failure
	// unmerged conflict with the passing lanes or the base, or need a lane that is not among those.
	unmerged []*candidate
	// baseFails is set if the base fails alone, and the lanes do not mend that. Nothing else is known then.
	baseFails bool
}

// failure is a lane that fails after some others, which pass.
type failure struct {
	lane  *candidate
	after []*candidate
}

// sift tests the lanes as one batch. On a failure it finds by halves the first lane that fails, and goes on without it.
func sift(p prober, lanes []*candidate) (sifted, error) {
	var s sifted
	for {
		batch, unmerged, err := extend(p, s.passing, lanes)
		if err != nil {
			return s, err
		}
		s.unmerged = unmerged
		if len(batch) == len(s.passing) {
			return s, s.retryStacks(p)
		}
		passed, err := p.passes(batch)
		if err != nil {
			return s, err
		}
		if passed {
			s.passing = batch
			return s, s.retryStacks(p)
		}
		size, err := firstFailing(len(s.passing), len(batch), func(n int) (bool, error) { return p.passes(batch[:n]) })
		if err != nil {
			return s, err
		}
		// The base is tested only where it is in doubt, which saves a run in most searches.
		if size == 1 {
			if passed, err := p.passes(nil); err != nil || !passed {
				return sifted{baseFails: true}, err
			}
		}
		s.passing = slices.Clone(batch[:size-1])
		s.failing = append(s.failing, failure{lane: batch[size-1], after: s.passing})
		lanes = without(lanes, batch[:size])
	}
}

// extend adds to a batch each lane that merges, and whose needs are in it. The lanes come after their needs.
func extend(p prober, batch, lanes []*candidate) (extended, unmerged []*candidate, err error) {
	for _, lane := range lanes {
		longer := append(slices.Clone(batch), lane)
		fits := len(without(lane.needs, batch)) == 0
		if fits {
			fits, err = p.merges(longer)
		}
		switch {
		case err != nil:
			return nil, nil, err
		case fits:
			batch = longer
		default:
			unmerged = append(unmerged, lane)
		}
	}
	return batch, unmerged, nil
}

// firstFailing finds the size at which a list begins to fail. It passes at the size good, and fails at bad.
func firstFailing(good, bad int, passes func(size int) (bool, error)) (int, error) {
	for bad-good > 1 {
		middle := (good + bad) / 2
		passed, err := passes(middle)
		switch {
		case err != nil:
			return 0, err
		case passed:
			good = middle
		default:
			bad = middle
		}
	}
	return bad, nil
}

// retryStacks gives a failing lane one more test with the lanes that build on it, one of which may mend it.
func (s *sifted) retryStacks(p prober) error {
	for _, failed := range slices.Clone(s.failing) {
		batch, unmerged, err := extend(p, s.passing, slices.Concat([]*candidate{failed.lane}, s.unmerged))
		if err != nil {
			return err
		}
		if len(batch) <= len(s.passing)+1 {
			continue
		}
		passed, err := p.passes(batch)
		if err != nil {
			return err
		}
		if passed {
			s.passing = batch
			s.unmerged = unmerged
			s.failing = slices.DeleteFunc(s.failing, func(f failure) bool { return f.lane == failed.lane })
		}
	}
	return nil
}

// smallestSet narrows a failure down to the lanes without any one of which it would pass. The failing lane is the last.
func smallestSet(p prober, f failure) ([]*candidate, error) {
	set := []*candidate{f.lane}
	all := append(slices.Clone(f.after), f.lane)
	passes := func(size int) (bool, error) {
		lanes := withNeeds(slices.Concat(f.after[:size], set), all)
		merges, err := p.merges(lanes)
		if err != nil || !merges {
			return true, err // what cannot be built shows no failure
		}
		return p.passes(lanes)
	}
	// The set fails with the first `bad` of the others.
	for bad := len(f.after); bad > 0; bad-- {
		passed, err := passes(0)
		if err != nil {
			return nil, err
		}
		if !passed {
			break
		}
		bad, err = firstFailing(0, bad, passes)
		if err != nil {
			return nil, err
		}
		set = slices.Insert(set, 0, f.after[bad-1])
	}
	return set, nil
}

// withNeeds returns some lanes and all that they need, in the order of a list that has them all.
func withNeeds(lanes, order []*candidate) []*candidate {
	wanted := slices.Clone(lanes)
	for _, lane := range slices.Backward(order) {
		if slices.Contains(wanted, lane) {
			wanted = append(wanted, lane.needs...)
		}
	}
	return slices.DeleteFunc(slices.Clone(order), func(lane *candidate) bool { return !slices.Contains(wanted, lane) })
}

func without(lanes, taken []*candidate) []*candidate {
	return slices.DeleteFunc(slices.Clone(lanes), func(lane *candidate) bool { return slices.Contains(taken, lane) })
}
