package tested

import (
	"cmp"
	"slices"

	"gitgm/gitops"
)

// Present is the repository as it is now, which the record is held against.
type Present struct {
	Repo *gitops.Repo
	Base gitops.Base
	// Lanes are those that are open.
	Lanes []*gitops.Lane
	// HasUncommittedWork is false for a lane whose uncommitted files are only what tools leave.
	HasUncommittedWork func(*gitops.Lane) bool
}

// Failure is a break as it bears on one of its lanes now.
type Failure struct {
	Break Break
	// With are its other lanes that are still open. With none, the lane fails with the base.
	With []*gitops.Lane
	// Landed names its other lanes that the base holds.
	Landed []string
	// Changed names its lanes that are no longer as they were tested.
	Changed []string
	// BaseMoved is set when the base has gained more than the Landed lanes.
	BaseMoved bool
}

// Stands reports whether the lanes and the base would still give what was tested.
func (f Failure) Stands() bool { return len(f.Changed) == 0 && !f.BaseMoved }

// Names lists the other lanes that are still open.
func (f Failure) Names() []string {
	var names []string
	for _, lane := range f.With {
		names = append(names, lane.Name)
	}
	return names
}

// Blames reports whether a lane is part of any break. It starts no git.
func (results Results) Blames(lane *gitops.Lane) bool {
	return slices.ContainsFunc(results.Breaks, func(b Break) bool { return b.has(lane) })
}

func (b Break) has(lane *gitops.Lane) bool {
	return slices.ContainsFunc(b.Lanes, func(side Side) bool { return side.isLane(lane.Name, lane.ID) })
}

// FailuresOf returns the breaks that a lane is part of, but for those of which a lane is gone without landing.
func (results Results) FailuresOf(lane *gitops.Lane, now Present) []Failure {
	if len(lane.Changes) == 0 {
		return nil // its work has landed, or was undone
	}
	var failures []Failure
	for _, b := range results.Breaks {
		if !b.has(lane) {
			continue
		}
		if failure, isLeft := now.failure(b, lane); isLeft {
			failures = append(failures, failure)
		}
	}
	return failures
}

func (now Present) failure(b Break, own *gitops.Lane) (failure Failure, isLeft bool) {
	tip := now.tip()
	failure = Failure{Break: b, Landed: slices.Clone(b.Landed), BaseMoved: b.Base != now.Base.ID && b.Base != tip}
	lanes := append([]*gitops.Lane{own}, now.Lanes...)
	for _, side := range b.Lanes {
		lane := side.find(lanes)
		isAsTested := lane != nil && now.isAsTested(side, lane)
		mayHaveLanded := lane != own && tip != b.Base && !isAsTested
		switch {
		case mayHaveLanded && side.hasLanded(now.Repo, tip):
			failure.Landed = append(failure.Landed, side.Lane)
			failure.BaseMoved = failure.BaseMoved && !side.cameWith(now.Repo, tip)
			isAsTested = !side.Changed
		case lane == nil:
			return Failure{}, false
		case lane != own:
			failure.With = append(failure.With, lane)
		}
		if !isAsTested {
			failure.Changed = append(failure.Changed, cmp.Or(lane, &gitops.Lane{Name: side.Lane}).Name)
		}
	}
	return failure, true
}

func (now Present) isAsTested(side Side, lane *gitops.Lane) bool {
	if side.Content == contentOf(lane) {
		return true
	}
	return side.Content == contentOf(lane.With(nil)) && !now.HasUncommittedWork(lane)
}

// tip is the base's commit, or that of its local branch, where lanes may have landed that are not pushed yet.
func (now Present) tip() gitops.OID {
	refs, _ := now.Repo.Refs() // the lanes were found through them
	local, found := refs.Find(gitops.LocalPrefix + now.Base.Branch)
	if !found || local.ID == now.Base.ID {
		return now.Base.ID
	}
	if isAhead, err := now.Repo.IsAncestor(now.Base.ID, local.ID); err != nil || !isAhead {
		return now.Base.ID
	}
	return local.ID
}

// IsStalled reports whether a lane was last tried as it is now, on a base that failed alone and has not moved.
func (results Results) IsStalled(lane *gitops.Lane) bool {
	return slices.ContainsFunc(results.Stalls, func(stall Stall) bool {
		if stall.Base != lane.Base.ID || !stall.Lane.isLane(lane.Name, lane.ID) {
			return false
		}
		return stall.Lane.Content == contentOf(lane) || stall.Lane.Content == contentOf(lane.With(nil))
	})
}

// Passed reports whether the test passed on just these sides and this base.
func (results Results) Passed(sides []Side, base gitops.OID) bool {
	return slices.ContainsFunc(results.Passes, func(pass Pass) bool {
		isUntested := func(side Side) bool {
			at := side.among(pass.Lanes)
			return at < 0 || pass.Lanes[at].Content != side.Content
		}
		return pass.Base == base && len(pass.Lanes) == len(sides) && !slices.ContainsFunc(sides, isUntested)
	})
}
