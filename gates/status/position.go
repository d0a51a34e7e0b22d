package status

import (
	"slices"

	"gitgm/gates"
	"gitgm/gates/internal/rules/overlap"
	"gitgm/gates/tested"
	"gitgm/gitops"
	"gitgm/gitops/lane"
)

// Position is where a lane stands on its way to the base. The audit shows it too.
type Position struct {
	// Behind counts the base's commits that the lane lacks.
	Behind int `json:"behind"`
	// ConflictsWithBase leaves out the conflicts that are resolvable.
	ConflictsWithBase bool `json:"conflicts_with_base"`
	// Finished is set when the lane holds a finished item that has not landed, and has started no other.
	Finished bool `json:"finished"`
	// Broken is set when the last try or land failed on the lane, and nothing has changed since.
	Broken bool `json:"broken"`
}

// Positions gives all but ConflictsWithBase, which takes a merge, and so is left to whoever judges the lane.
func Positions(p *gates.Project, of []*gitops.Lane) (map[*gitops.Lane]Position, error) {
	lanes, err := p.Lanes()
	if err != nil {
		return nil, err
	}
	behind, err := lane.Behind(p.Repo(), of)
	if err != nil {
		return nil, err
	}
	results := tested.Read(p.Repo())
	positions := map[*gitops.Lane]Position{}
	for _, l := range of {
		position := Position{Behind: behind[l], Finished: p.Claims().HasUnlanded(l) && !p.Claims().HasAny(l)}
		if results.Blames(l) {
			position.Broken = slices.ContainsFunc(overlap.Failures(p.LaneSubject(l, lanes.List)), tested.Failure.Stands)
		}
		positions[l] = position
	}
	return positions, nil
}
