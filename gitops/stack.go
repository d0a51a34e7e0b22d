package gitops

import (
	"slices"
	"strings"
	"sync"

	"gitgm/gitops/store"
)

// holder is a lane, seen as a claimant of the unmerged commits that it holds.
type holder struct {
	lane     *Lane
	holds    map[OID]bool
	mainline map[OID]bool // reached by first parents: not brought in by a merge
	made     func() map[OID]bool
	given    func() map[OID]bool // there when it was branched off or rebased
}

func (r *Repo) newHolder(lane *Lane) *holder {
	h := &holder{lane: lane, holds: lane.history.commitSet(), mainline: map[OID]bool{}}
	next := lane.Head
	for _, commit := range lane.history.Commits {
		if commit.ID == next {
			h.mainline[next] = true
			if len(commit.Parents) > 0 {
				next = commit.Parents[0]
			}
		}
	}
	h.made = sync.OnceValue(func() map[OID]bool {
		if !strings.HasPrefix(lane.Ref, localPrefix) {
			return nil
		}
		return r.commitsMadeOn(lane.Ref)
	})
	h.given = sync.OnceValue(func() map[OID]bool {
		given := map[OID]bool{}
		g := newGraph(lane.history.Commits)
		for _, start := range r.startsOf(lane) {
			commits, _ := g.reach(start)
			for _, commit := range commits {
				given[commit.ID] = true
			}
		}
		return given
	})
	return h
}

// startsOf lists where a local branch was branched off another, and what it was rebased onto.
func (r *Repo) startsOf(lane *Lane) []OID {
	if !strings.HasPrefix(lane.Ref, localPrefix) {
		return nil
	}
	starts, _ := store.Cached(r.Store, "starts", []string{lane.Ref, r.reflogState(lane.Ref)}, func() (starts []OID, _ error) {
		for _, entry := range r.reflog(lane.Ref) {
			// A branch and the remote's of its name are one lane.
			if from, ok := strings.CutPrefix(entry.action, "branch: Created from "); ok && !strings.HasSuffix(from, "/"+lane.Branch) {
				starts = append(starts, entry.id)
			} else if _, onto, ok := strings.Cut(entry.action, "(finish): "+lane.Ref+" onto "); ok && strings.HasPrefix(entry.action, "rebase") {
				starts = append(starts, OID(onto))
			}
		}
		return starts, nil
	})
	return starts
}

// owners decides whose work a commit is: the branch that it was made on; else
// one that did not merge it in; else the base branch; else one that did not
// start from it; else the bottom of a stack.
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
	narrow(func(h *holder) bool { return h.lane.OnBase() && h.lane.IsRemote() })
	narrow(func(h *holder) bool { return !h.given()[commit] })
	narrow(func(h *holder) bool {
		return !slices.ContainsFunc(holders, func(below *holder) bool {
			return below.lane.Head != h.lane.Head && h.holds[below.lane.Head]
		})
	})
	return holders
}

// version is a commit as one lane holds it.
type version struct {
	id     OID
	holder *holder
}

// addRewriters lets a branch keep its title to a commit that it has since amended or rebased,
// while a branch above still holds the old one. Both keep the author date, so
// reflogs are read only for commits that share one.
func addRewriters(sameDate []version, holders map[OID][]*holder) {
	for _, old := range sameDate {
		for _, rewritten := range sameDate {
			h := rewritten.holder
			if !h.holds[old.id] && !old.holder.holds[rewritten.id] && h.made()[old.id] && !slices.Contains(holders[old.id], h) {
				holders[old.id] = append(holders[old.id], h)
			}
		}
	}
}

// separateStacks leaves each lane only its own commits and their changes.
func (r *Repo) separateStacks(lanes []*Lane) {
	holders := map[OID][]*holder{}
	versions := map[int64][]version{}
	for _, lane := range lanes {
		h := r.newHolder(lane)
		for _, commit := range lane.history.Commits {
			holders[commit.ID] = append(holders[commit.ID], h)
			versions[commit.Authored.Unix()] = append(versions[commit.Authored.Unix()], version{commit.ID, h})
		}
	}
	for _, sameDate := range versions {
		addRewriters(sameDate, holders)
	}
	for id := range holders {
		holders[id] = owners(id, holders[id])
	}
	for _, lane := range lanes {
		inherited := lane.history.landedCommits()
		for _, commit := range lane.history.Commits {
			if inherited[commit.ID] {
				continue
			}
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
						change = Change{Path: touched.Path, New: earlier.Old}
						changed = true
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
