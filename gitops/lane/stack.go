package lane

import (
	"slices"
	"sync"

	"gitgm/gitops"
	"gitgm/gitops/landed"
	"gitgm/gitops/reflog"
)

// contender is a lane that has unmerged commits, and so may be their owner. In a stack, several lanes have one commit.
type contender struct {
	lane     *gitops.Lane
	has      map[gitops.OID]bool
	mainline map[gitops.OID]bool // reached by first parents: not brought in by a merge
	// These two read the reflog, which most lanes never need.
	made        func() map[gitops.OID]bool
	startedWith func() map[gitops.OID]bool // there when it was branched off or rebased
}

func newContender(r *gitops.Repo, lane *gitops.Lane) *contender {
	c := &contender{lane: lane, has: lane.History.CommitSet(), mainline: map[gitops.OID]bool{}}
	next := lane.Head
	for _, commit := range lane.History.Commits {
		if commit.ID == next {
			c.mainline[next] = true
			if len(commit.Parents) > 0 {
				next = commit.Parents[0]
			}
		}
	}
	c.made = sync.OnceValue(func() map[gitops.OID]bool {
		if !lane.IsLocalBranch() {
			return nil
		}
		return reflog.CommitsMadeOn(r, lane.Ref)
	})
	c.startedWith = sync.OnceValue(func() map[gitops.OID]bool { return commitsAtStart(r, lane) })
	return c
}

func commitsAtStart(r *gitops.Repo, lane *gitops.Lane) map[gitops.OID]bool {
	if !lane.IsLocalBranch() {
		return nil
	}
	found := map[gitops.OID]bool{}
	graph := gitops.NewGraph(lane.History.Commits)
	for _, start := range reflog.StartPoints(r, lane.Branch) {
		for _, commit := range graph.Reach(start) {
			found[commit.ID] = true
		}
	}
	return found
}

// ownersAmong decides whose work a commit is: the branch that it was made on; else
// one that did not merge it in; else the base branch; else one that did not
// start from it; else the bottom of a stack.
func ownersAmong(contenders []*contender, commit gitops.OID) []*contender {
	prefer := func(wanted func(*contender) bool) {
		if len(contenders) == 1 {
			return
		}
		kept := slices.DeleteFunc(slices.Clone(contenders), func(c *contender) bool { return !wanted(c) })
		if len(kept) > 0 {
			contenders = kept
		}
	}
	// What has landed on the local base is that branch's to answer for, and not that of a lane above.
	if slices.ContainsFunc(contenders, func(c *contender) bool { return c.lane.State == gitops.LandedLocally }) {
		prefer(func(c *contender) bool { return c.lane.OnBase() })
	}
	prefer(func(c *contender) bool { return c.made()[commit] })
	prefer(func(c *contender) bool { return c.mainline[commit] })
	prefer(func(c *contender) bool { return c.lane.OnBase() })
	prefer(func(c *contender) bool { return c.lane.OnBase() && c.lane.IsRemote() })
	prefer(func(c *contender) bool { return !c.startedWith()[commit] })
	prefer(func(c *contender) bool { return !slices.ContainsFunc(contenders, c.isAbove) })
	return contenders
}

func (c *contender) isAbove(other *contender) bool {
	return other.lane.Head != c.lane.Head && c.has[other.lane.Head]
}

// version is a commit as one lane has it.
type version struct {
	id gitops.OID
	in *contender
}

// rewrites reports whether v's branch made the old commit, and has since amended or rebased it into v.
func (v version) rewrites(old version) bool {
	return !v.in.has[old.id] && !old.in.has[v.id] && v.in.made()[old.id]
}

// ownersOf returns the lanes that own each unmerged commit.
func ownersOf(r *gitops.Repo, lanes []*gitops.Lane) map[gitops.OID][]*contender {
	contenders := map[gitops.OID][]*contender{}
	byDate := map[int64][]version{}
	for _, lane := range lanes {
		c := newContender(r, lane)
		for _, commit := range lane.History.Commits {
			contenders[commit.ID] = append(contenders[commit.ID], c)
			date := commit.Authored.Unix()
			byDate[date] = append(byDate[date], version{id: commit.ID, in: c})
		}
	}
	// A branch still owns a commit that it has rewritten, while a branch above has the old one.
	// Both keep the author date, so reflogs are read only for commits that share one.
	for _, versions := range byDate {
		for _, old := range versions {
			for _, other := range versions {
				if other.rewrites(old) && !slices.Contains(contenders[old.id], other.in) {
					contenders[old.id] = append(contenders[old.id], other.in)
				}
			}
		}
	}
	for id := range contenders {
		contenders[id] = ownersAmong(contenders[id], id)
	}
	return contenders
}

// separateStacks leaves each lane only its own commits, and returns their changes.
func separateStacks(r *gitops.Repo, lanes []*gitops.Lane) committedChanges {
	owners := ownersOf(r, lanes)
	committed := committedChanges{}
	for _, lane := range lanes {
		inherited := takeOwnCommits(lane, owners)
		committed[lane] = lane.History.Changes
		if lane.IsPull() {
			// A pull request answers for all that merging it would bring, or it could carry a refused one in.
			lane.Commits = slices.Clone(lane.History.Commits)
			continue
		}
		if len(inherited) == 0 || lane.Fork == "" {
			continue
		}
		own, err := ownChanges(r, lane, inherited)
		if err != nil {
			lane.Problem = err
			continue
		}
		committed[lane] = own
	}
	return committed
}

// takeOwnCommits fills in a lane's Commits and BuildsOn, and returns its other commits: those of other lanes, and those that have landed.
func takeOwnCommits(lane *gitops.Lane, owners map[gitops.OID][]*contender) (inherited map[gitops.OID]bool) {
	inherited = lane.History.LandedCommits()
	for _, commit := range lane.History.Commits {
		if inherited[commit.ID] {
			continue
		}
		if slices.ContainsFunc(owners[commit.ID], func(c *contender) bool { return c.lane == lane }) {
			lane.Commits = append(lane.Commits, commit)
			continue
		}
		inherited[commit.ID] = true
		if owner := owners[commit.ID][0].lane.Name; !slices.Contains(lane.BuildsOn, owner) {
			lane.BuildsOn = append(lane.BuildsOn, owner)
		}
	}
	return inherited
}

// ownChanges compares each path that the lane's own commits touch with the version that it inherited.
func ownChanges(r *gitops.Repo, lane *gitops.Lane, inherited map[gitops.OID]bool) ([]gitops.Change, error) {
	tips := lane.History.Newest(inherited)
	below, err := landed.Histories(r, lane.Base.ID, tips)
	if err != nil {
		return nil, err
	}
	byCommit, err := r.CommitChanges(lane.Commits)
	if err != nil {
		return nil, err
	}
	touched := map[string]bool{}
	for _, changes := range byCommit {
		for _, change := range changes {
			touched[change.Path] = true
		}
	}
	var own []gitops.Change
	for path := range touched {
		change, changed := gitops.ChangeAt(lane.History.Changes, path)
		for _, tip := range tips {
			earlier, wasInherited := gitops.ChangeAt(below[tip].Changes, path)
			if !wasInherited {
				continue
			}
			if !changed { // the lane has undone what it inherited
				change = gitops.Change{Path: path, New: earlier.Old}
				changed = true
			}
			change.Old = earlier.New
		}
		if change.Old != change.New {
			own = append(own, change)
		}
	}
	return gitops.SortChanges(own), nil
}
