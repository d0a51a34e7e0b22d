package audit

import (
	"fmt"
	"slices"

	"gitgm/gates"
	"gitgm/gates/internal/rules/overlap"
	"gitgm/gates/saving"
	"gitgm/gates/tested"
	"gitgm/gitops"
)

// Tests is what try and land have found in this clone, held against the repository as it is now.
type Tests struct {
	// Last is nil if neither has run a test.
	Last  *tested.Run
	Drift tested.Drift
	// Failures has each once. No level or waiver bears on them, since a landing runs the test all the same.
	Failures []FailedTest
}

// FailedTest is a smallest set of lanes that failed the test.
type FailedTest struct {
	tested.Failure
	// Lanes are all of those that are still open, in the order in which they go.
	Lanes []*gitops.Lane
	// First names the lane that goes first. It is empty for a lane alone, and in a tie.
	First string
}

// LaneNames names the Lanes.
func (f FailedTest) LaneNames() []string {
	var names []string
	for _, lane := range f.Lanes {
		names = append(names, lane.Name)
	}
	return names
}

// ReadTests reads the record, and runs nothing.
func ReadTests(p *gates.Project) (Tests, error) {
	lanes, err := p.Lanes()
	if err != nil {
		return Tests{}, err
	}
	results := tested.Read(p.Repo())
	tests := Tests{Last: results.Last}
	if results.Last != nil {
		hasWork := func(lane *gitops.Lane) bool { return saving.HasUncommittedWork(p.Inputs(), lane) }
		now := tested.Present{Repo: p.Repo(), Base: lanes.Base, Lanes: lanes.List, HasUncommittedWork: hasWork}
		tests.Drift = now.DriftOf(results.Last)
	}
	isTold := map[string]bool{}
	for _, lane := range lanes.List {
		if !results.Blames(lane) {
			continue
		}
		for _, failure := range overlap.Failures(p.LaneSubject(lane, lanes.List)) {
			if key := fmt.Sprint(failure.Break); !isTold[key] {
				isTold[key] = true
				tests.Failures = append(tests.Failures, inTurn(p, lane, failure))
			}
		}
	}
	return tests, nil
}

// inTurn orders a failure's lanes by all their files, since a test does not say which of them matter.
func inTurn(p *gates.Project, own *gitops.Lane, failure tested.Failure) FailedTest {
	byTurn := func(a, b *gitops.Lane) int {
		switch FirstOf(p, overlap.Broken.ID, a, b, gitops.Paths(slices.Concat(a.Changes, b.Changes))...) {
		case a:
			return -1
		case b:
			return 1
		}
		return 0
	}
	failed := FailedTest{Failure: failure, Lanes: append([]*gitops.Lane{own}, failure.With...)}
	slices.SortStableFunc(failed.Lanes, byTurn)
	if len(failed.Lanes) > 1 && byTurn(failed.Lanes[0], failed.Lanes[1]) < 0 {
		failed.First = failed.Lanes[0].Name
	}
	return failed
}

// HasPassed reports whether the base's test has passed on just these lanes and this base.
func HasPassed(repo *gitops.Repo, base gitops.Base, lanes []*gitops.Lane) bool {
	var committed, whole []tested.Side
	for _, lane := range lanes {
		committed = append(committed, tested.SideOf(lane.With(nil)))
		// A try takes in what tools have left in a worktree.
		whole = append(whole, tested.SideOf(lane))
	}
	results := tested.Read(repo)
	return len(lanes) > 0 && (results.Passed(committed, base.ID) || results.Passed(whole, base.ID))
}
