package lane

import (
	"fmt"
	"slices"
	"strings"

	"gitgm/gitops"
	"gitgm/gitops/landed"
)

// Brought lists the changes that a merge of the lane brings, and for which none of the open lanes answers. Besides its
// own, those are what its merge commits resolved, its copy of work that has landed, and what it has from a lane that
// is no longer open or has since rewritten it.
func (p *Pairs) Brought(lane *gitops.Lane, open []*gitops.Lane) ([]gitops.Change, error) {
	isAllOwn := len(lane.Commits) == len(lane.History.Commits)
	hasLanded := lane.History.Landed || lane.State == gitops.LandedLocally
	if isAllOwn || hasLanded || lane.Fork == "" {
		return lane.Changes, nil
	}
	var owners []*gitops.Lane
	var key strings.Builder
	for _, other := range open {
		if slices.Contains(lane.BuildsOn, other.Name) {
			owners = append(owners, other)
			fmt.Fprintln(&key, other.Name)
		}
	}
	known := &p.holdingOf(lane).brought
	if changes, ok := known.Load(key.String()); ok {
		return changes.([]gitops.Change), nil
	}
	unanswered, err := p.unanswered(lane, owners)
	if err != nil {
		return nil, err
	}
	changes := gitops.Union(lane.Changes, unanswered)
	known.Store(key.String(), changes)
	return changes, nil
}

// unanswered lists the lane's committed changes, less those that it has from one of the owners and has left as they were.
func (p *Pairs) unanswered(lane *gitops.Lane, owners []*gitops.Lane) ([]gitops.Change, error) {
	inherited := lane.History.CommitSet()
	for _, commit := range lane.Commits {
		delete(inherited, commit.ID)
	}
	tips := lane.History.Newest(inherited)
	below, err := landed.Histories(p.repo, lane.Base.ID, tips)
	if err != nil {
		return nil, err
	}
	isOfUpstream := slices.ContainsFunc(lane.BuildsOn, func(name string) bool { return isLikeBase(lane, name) })
	answersFor := func(tip gitops.OID, change gitops.Change) bool {
		return isOfUpstream || slices.ContainsFunc(owners, func(owner *gitops.Lane) bool {
			rewritten, _ := gitops.ChangeAt(owner.History.Changes, change.Path)
			return p.holdingOf(owner).commits()[tip] || rewritten == change
		})
	}
	isAnswered := func(change gitops.Change) bool {
		answered := false
		for _, tip := range tips {
			earlier, wasInherited := gitops.ChangeAt(below[tip].Changes, change.Path)
			if wasInherited && earlier != change {
				return false
			}
			answered = answered || wasInherited && answersFor(tip, change)
		}
		return answered
	}
	changes := lane.History.Changes
	var oldNames []gitops.Change
	for _, tip := range tips {
		// A merge commit may have undone what it merged.
		changes = gitops.Union(changes, gitops.Reversed(below[tip].Changes))
		deleted, err := p.renamedBelow(lane, tip, below[tip])
		if err != nil {
			return nil, err
		}
		oldNames = gitops.Union(oldNames, deleted)
	}
	return gitops.Union(slices.DeleteFunc(slices.Clone(changes), isAnswered), oldNames), nil
}

// renamedBelow finds the files that the lane changes after an inherited commit renamed them.
// It returns the deletions of their old names, under which the base and other lanes know them.
func (p *Pairs) renamedBelow(lane *gitops.Lane, tip gitops.OID, below *gitops.History) ([]gitops.Change, error) {
	isChangedAbove := func(c gitops.Change) bool { return c.IsAddition() && gitops.HasChange(lane.Changes, c.Path) }
	isDeletion := func(c gitops.Change) bool { return !c.New.Exists() }
	if !slices.ContainsFunc(below.Changes, isChangedAbove) || !slices.ContainsFunc(below.Changes, isDeletion) {
		return nil, nil
	}
	renames, err := p.repo.Renames(below.Fork, tip)
	return slices.DeleteFunc(slices.Clone(below.Changes), func(c gitops.Change) bool { return !gitops.HasChange(lane.Changes, renames[c.Path]) }), err
}

// isLikeBase reports whether a name is that of a branch which is no rival of the lane: one
// that it merges through on its way to the base, or the base's branch on another remote.
func isLikeBase(lane *gitops.Lane, name string) bool {
	return slices.Contains(lane.Below, name) || strings.HasSuffix(name, "/"+lane.Base.Branch)
}
