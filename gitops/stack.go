package gitops

import (
	"slices"
	"strings"
	"sync"
)

// holder is a lane, seen as a claimant of the unmerged commits that it holds.
type holder struct {
	lane     *Lane
	holds    map[OID]bool
	mainline map[OID]bool // reached by first parents: not brought in by a merge
	made     func() map[OID]bool
}

func (r *Repo) newHolder(lane *Lane) *holder {
	h := &holder{lane: lane, holds: lane.history.commitSet(), mainline: map[OID]bool{}}
	next := lane.Head
	for _, commit := range lane.history.Commits {
		if commit.ID == next {
			if h.mainline[next] = true; len(commit.Parents) > 0 {
				next = commit.Parents[0]
			}
		}
	}
	h.made = sync.OnceValue(func() map[OID]bool {
		if !strings.HasPrefix(lane.Ref, localPrefix) {
			return nil
		}
		return r.commitsMadeOn(lane.Ref, lane.Head)
	})
	return h
}

// owners decides whose work a commit is: the branch that it was made on; else
// one that did not merge it in; else the base branch; else the bottom of a stack.
func owners(commit OID, holders []*holder) []*holder {
	narrow := func(keep func(*holder) bool) {
		if len(holders) == 1 {
			return
		}
		if kept := slices.DeleteFunc(slices.Clone(holders), func(h *holder) bool { return !keep(h) }); len(kept) > 0 {
			holders = kept
		}
	}
	narrow(func(h *holder) bool { return h.made()[commit] })
	narrow(func(h *holder) bool { return h.mainline[commit] })
	narrow(func(h *holder) bool { return h.lane.OnBase() })
	narrow(func(h *holder) bool {
		return !slices.ContainsFunc(holders, func(below *holder) bool {
			return below.lane.Head != h.lane.Head && h.holds[below.lane.Head]
		})
	})
	return holders
}

// separateStacks leaves each lane only its own commits and their changes.
func (r *Repo) separateStacks(lanes []*Lane) {
	holders := map[OID][]*holder{}
	for _, lane := range lanes {
		h := r.newHolder(lane)
		for id := range h.holds {
			holders[id] = append(holders[id], h)
		}
	}
	for id := range holders {
		holders[id] = owners(id, holders[id])
	}
	for _, lane := range lanes {
		inherited := map[OID]bool{}
		for _, commit := range lane.history.Commits {
			if slices.ContainsFunc(holders[commit.ID], func(h *holder) bool { return h.lane == lane }) {
				lane.Commits = append(lane.Commits, commit)
				continue
			}
			inherited[commit.ID] = true
			if owner := holders[commit.ID][0].lane.Name; !slices.Contains(lane.BuildsOn, owner) {
				lane.BuildsOn = append(lane.BuildsOn, owner)
			}
		}
		lane.committed = lane.history.Changes
		if lane.Number > 0 {
			// A pull request answers for all that merging it would bring, or it could carry a refused one in.
			lane.Commits = slices.Clone(lane.history.Commits)
		} else if len(inherited) > 0 && lane.Fork != "" {
			if err := r.dropInherited(lane, inherited); err != nil {
				lane.Problem = err
			}
		}
	}
}

// dropInherited compares each path that the lane's own commits touch with the version that it inherited.
func (r *Repo) dropInherited(lane *Lane, inherited map[OID]bool) error {
	tips := newest(lane.history.Commits, func(id OID) bool { return inherited[id] })
	below, err := r.histories(lane.Base.ID, tips)
	if err != nil {
		return err
	}
	steps, err := r.CommitChanges(lane.Commits)
	if err != nil {
		return err
	}
	var own []Change
	seen := map[string]bool{}
	for _, step := range steps {
		for _, touched := range step {
			if seen[touched.Path] {
				continue
			}
			seen[touched.Path] = true
			change, changed := changeAt(lane.history.Changes, touched.Path)
			for _, tip := range tips {
				if earlier, ok := changeAt(below[tip].Changes, touched.Path); ok {
					if !changed {
						change, changed = Change{Path: touched.Path, New: earlier.Old}, true
					}
					change.Old = earlier.New
				}
			}
			if change.Old != change.New {
				own = append(own, change)
			}
		}
	}
	lane.committed = sortChanges(own)
	return nil
}
