package land

import (
	"slices"

	"gitgm/gates/audit"
	"gitgm/gates/phrase"
	"gitgm/gates/tested"
	"gitgm/gitops"
)

// noteKnownFailures tells what earlier tests found against lanes that this round does not test.
// It leaves none of them, since another lane or another test may yet give a pass.
func (r *round) noteKnownFailures(batch []*candidate) error {
	known, err := audit.ReadTests(r.project)
	if err != nil {
		return err
	}
	taken := names(batch)
	isLeftOut := func(lane *gitops.Lane) bool { return !slices.Contains(taken, lane.Name) }
	for _, failed := range known.Failures {
		if len(failed.Changed) > 0 || slices.ContainsFunc(failed.Lanes, isLeftOut) {
			continue
		}
		command := shown(failed.Break.Command)
		if len(failed.Lanes) == 1 {
			r.notice("%s failed `%s` on %s, and has not changed since", failed.Lanes[0].Name, command, r.baseName)
		} else {
			r.notice("%s failed `%s` together, and have not changed since", phrase.Some(failed.LaneNames()), command)
		}
	}
	results := tested.Read(r.repo)
	if slices.ContainsFunc(batch, func(lane *candidate) bool { return results.IsStalled(lane.Lane) }) {
		r.notice("%s failed the test alone, and has not moved since", r.baseName)
	}
	return nil
}
