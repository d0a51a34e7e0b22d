package lane

import (
	"fmt"
	"slices"

	"gitgm/gitops"
	"gitgm/gitops/landed"
)

// committedChanges holds, for each lane, the changes in its own commits.
type committedChanges map[*gitops.Lane][]gitops.Change

// trace fills in what the lanes' commits tell: History, Fork, Commits and BuildsOn.
func trace(r *gitops.Repo, lanes []*gitops.Lane) (committedChanges, error) {
	byBase := map[gitops.OID][]*gitops.Lane{}
	for _, lane := range lanes {
		if lane.Problem == nil {
			byBase[lane.Base.ID] = append(byBase[lane.Base.ID], lane)
		}
	}
	for base, ofBase := range byBase {
		readHistories(r, base, ofBase)
	}
	markLandedLocally(r, lanes)
	committed := separateStacks(r, lanes)
	for _, lane := range lanes {
		if lane.History.Landed {
			delete(committed, lane)
		}
	}
	handOverToLocalBase(r, lanes, committed)
	return committed, r.Git.Context.Err()
}

// readHistories compares lanes with their base. A failure becomes the Problem of the lane that causes it.
func readHistories(r *gitops.Repo, base gitops.OID, lanes []*gitops.Lane) {
	histories, err := landed.Histories(r, base, headsOf(lanes))
	if err != nil && len(lanes) > 1 {
		// One damaged branch must not cost the others.
		for _, lane := range lanes {
			readHistories(r, base, []*gitops.Lane{lane})
		}
		return
	}
	if err != nil {
		lanes[0].Problem = err
		return
	}
	for _, lane := range lanes {
		lane.History = *histories[lane.Head]
		lane.Fork = lane.History.Fork
		switch {
		case lane.Fork != "" || base == "":
		case r.Shallow && lane.Head != "":
			lane.Problem = fmt.Errorf("%w for %s and %s", gitops.ErrShallow, lane.Name, lane.Base.Name)
		default:
			lane.Unrelated = true
		}
	}
}

func headsOf(lanes []*gitops.Lane) []gitops.OID {
	heads := make([]gitops.OID, len(lanes))
	for i, lane := range lanes {
		heads[i] = lane.Head
	}
	return heads
}

// handOverToLocalBase takes from each lane the work that was squashed or rebased onto the
// base's local branch and is not pushed yet. That branch answers for it now.
func handOverToLocalBase(r *gitops.Repo, lanes []*gitops.Lane, committed committedChanges) {
	i := slices.IndexFunc(lanes, func(l *gitops.Lane) bool { return l.OnBase() && l.Worktree.Path != "" && len(l.History.Commits) > 0 })
	if i < 0 {
		return
	}
	local := lanes[i]
	merged := local.History.CommitSet()
	var overlapping []*gitops.Lane
	for _, lane := range lanes {
		lane.InLocalBase = lane != local && merged[lane.Head]
		if !lane.OnBase() && len(gitops.OverlappingPaths(committed[lane], committed[local])) > 0 {
			overlapping = append(overlapping, lane)
		}
	}
	histories, err := landed.Histories(r, local.Head, headsOf(overlapping))
	if err != nil {
		return // the lanes keep their work, and at worst overlap with the branch
	}
	for _, lane := range overlapping {
		if histories[lane.Head].Landed {
			delete(committed, lane)
		}
	}
}

// OfRange returns a lane of what head adds to from, whatever is checked out.
func OfRange(r *gitops.Repo, name string, from gitops.Base, head gitops.OID) (*gitops.Lane, error) {
	lane := &gitops.Lane{Name: name, Head: head, Base: from, State: gitops.Active}
	_, err := trace(r, []*gitops.Lane{lane})
	if err != nil {
		return nil, err
	}
	// A range has all its changes, even if they have landed.
	changes := lane.History.Changes
	if lane.Unrelated || from.ID == "" {
		changes, err = r.Diff(from.ID, head)
	}
	lane.SetChanges(gitops.LaneChanges{Committed: changes})
	return lane, err
}
