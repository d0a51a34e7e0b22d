package lane

import (
	"slices"
	"strings"
	"sync"

	"gitgm/gitops"
	"gitgm/gitops/landed"
	"gitgm/gitops/store"
)

// holder is a lane, seen as a claimant of the unmerged commits that it holds.
type holder struct {
	lane     *gitops.Lane
	holds    map[gitops.OID]bool
	mainline map[gitops.OID]bool // reached by first parents: not brought in by a merge
	made     func() map[gitops.OID]bool
	given    func() map[gitops.OID]bool // there when it was branched off or rebased
}

func newHolder(r *gitops.Repo, lane *gitops.Lane) *holder {
	h := &holder{lane: lane, holds: lane.History.CommitSet(), mainline: map[gitops.OID]bool{}}
	next := lane.Head
	for _, commit := range lane.History.Commits {
		if commit.ID == next {
			h.mainline[next] = true
			if len(commit.Parents) > 0 {
				next = commit.Parents[0]
			}
		}
	}
	h.made = sync.OnceValue(func() map[gitops.OID]bool {
		if !strings.HasPrefix(lane.Ref, gitops.LocalPrefix) {
			return nil
		}
		return r.CommitsMadeOn(lane.Ref)
	})
	h.given = sync.OnceValue(func() map[gitops.OID]bool {
		given := map[gitops.OID]bool{}
		g := gitops.NewGraph(lane.History.Commits)
		for _, start := range startsOf(r, lane) {
			commits, _ := g.Reach(start)
			for _, commit := range commits {
				given[commit.ID] = true
			}
		}
		return given
	})
	return h
}

// startsOf lists where a local branch was branched off another, and what it was rebased onto.
func startsOf(r *gitops.Repo, lane *gitops.Lane) []gitops.OID {
	if !strings.HasPrefix(lane.Ref, gitops.LocalPrefix) {
		return nil
	}
	starts, _ := store.Cached(r.Store, "starts", []string{lane.Ref, r.ReflogState(lane.Ref)}, func() (starts []gitops.OID, _ error) {
		for _, entry := range r.Reflog(lane.Ref) {
			// A branch and the remote's of its name are one lane.
			if from, ok := strings.CutPrefix(entry.Action, "branch: Created from "); ok && !strings.HasSuffix(from, "/"+lane.Branch) {
				starts = append(starts, entry.ID)
			} else if _, onto, ok := strings.Cut(entry.Action, "(finish): "+lane.Ref+" onto "); ok && strings.HasPrefix(entry.Action, "rebase") {
				starts = append(starts, gitops.OID(onto))
			}
		}
		return starts, nil
	})
	return starts
}

// owners decides whose work a commit is: the branch that it was made on; else
// one that did not merge it in; else the base branch; else one that did not
// start from it; else the bottom of a stack.
func owners(commit gitops.OID, holders []*holder) []*holder {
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
	id     gitops.OID
	holder *holder
}

// addRewriters lets a branch keep its title to a commit that it has since amended or rebased,
// while a branch above still holds the old one. Both keep the author date, so
// reflogs are read only for commits that share one.
func addRewriters(sameDate []version, holders map[gitops.OID][]*holder) {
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
func separateStacks(r *gitops.Repo, lanes []*gitops.Lane) {
	holders := map[gitops.OID][]*holder{}
	versions := map[int64][]version{}
	for _, lane := range lanes {
		h := newHolder(r, lane)
		for _, commit := range lane.History.Commits {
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
		inherited := landed.LandedCommits(lane.History)
		for _, commit := range lane.History.Commits {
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
		lane.Committed = lane.History.Changes
		if lane.IsPull() {
			// A pull request answers for all that merging it would bring, or it could carry a refused one in.
			lane.Commits = slices.Clone(lane.History.Commits)
		} else if len(inherited) > 0 && lane.Fork != "" {
			if err := dropInherited(r, lane, inherited); err != nil {
				lane.Problem = err
			}
		}
	}
}

// dropInherited compares each path that the lane's own commits touch with the version that it inherited.
func dropInherited(r *gitops.Repo, lane *gitops.Lane, inherited map[gitops.OID]bool) error {
	tips := gitops.Newest(lane.History.Commits, func(id gitops.OID) bool { return inherited[id] })
	below, err := landed.Histories(r, lane.Base.ID, tips)
	if err != nil {
		return err
	}
	steps, err := r.CommitChanges(lane.Commits)
	if err != nil {
		return err
	}
	var own []gitops.Change
	seen := map[string]bool{}
	for _, step := range steps {
		for _, touched := range step {
			if seen[touched.Path] {
				continue
			}
			seen[touched.Path] = true
			change, changed := gitops.ChangeAt(lane.History.Changes, touched.Path)
			for _, tip := range tips {
				if earlier, ok := gitops.ChangeAt(below[tip].Changes, touched.Path); ok {
					if !changed {
						change = gitops.Change{Path: touched.Path, New: earlier.Old}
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
	lane.Committed = gitops.SortChanges(own)
	return nil
}
