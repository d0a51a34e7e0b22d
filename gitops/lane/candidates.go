package lane

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"gitgm/gitops"
	"gitgm/gitops/binding"
	"gitgm/gitops/laneid"
	"gitgm/gitops/store"
)

const (
	// laneBaseKey gives a branch a base of its own.
	laneBaseKey = "gm-base"
	// mergeQueuePrefix marks GitHub's copies of pull requests, which are no rivals of the originals.
	mergeQueuePrefix = "gh-readonly-queue/"
)

// candidates makes a lane of every worktree and branch that may turn out to be one.
func (f *finder) candidates() []*gitops.Lane {
	if f.opts.Only != nil {
		return f.specifiedLanes()
	}
	lanes := f.worktreeLanes()
	lanes = append(lanes, f.branchLanes(lanes)...)
	bindings := binding.ByBranch(f.repo, f.state)
	for _, lane := range lanes {
		lane.Base = f.base
		if lane.Branch != "" && !lane.IsRemote() {
			f.applyBranchSettings(lane, bindings[lane.Branch].Into)
		}
	}
	return slices.DeleteFunc(lanes, f.isNotWorthReading)
}

func (f *finder) specifiedLanes() []*gitops.Lane {
	var lanes []*gitops.Lane
	for _, spec := range f.opts.Only {
		lanes = append(lanes, &gitops.Lane{
			Name: spec.Name, Branch: spec.Branch, Ref: spec.Ref, Head: spec.Head, Base: cmp.Or(spec.Base, f.base),
			Pull: spec.Pull, Below: spec.Below,
		})
	}
	return lanes
}

// applyBranchSettings gives a local branch its id, and its own base if it has one. Into is the branch that a run will merge it into, if any.
func (f *finder) applyBranchSettings(lane *gitops.Lane, into string) {
	lane.ID = laneid.Of(f.repo, lane.Branch, lane.Worktree)
	if into != "" {
		lane.Below = []string{into}
	}
	name := cmp.Or(f.state.Config.Get(gitops.BranchKey(lane.Branch, laneBaseKey)), into)
	if name == "" {
		return
	}
	// A stack's lower branch is deleted once it lands. The common base then counts.
	if own, err := f.repo.FindBase(name); err == nil {
		lane.Base = own
	}
}

func (f *finder) isNotWorthReading(lane *gitops.Lane) bool {
	if lane.Worktree.Path != "" {
		return !f.isCurrent(lane) && f.opts.ignores(lane)
	}
	isStale := !f.opts.All && lane.IdleFor(f.opts.StaleAfter)
	isBaseCopy := lane.IsRemote() && lane.Branch == f.base.Branch
	return f.opts.ignores(lane) || isStale || isBaseCopy
}

// baseCopies are the base's branch as other remotes have it, such as a fork's upstream/main.
// They are no lanes, but what they hold is no lane's own.
func (f *finder) baseCopies() []*gitops.Lane {
	if f.opts.Only != nil || f.base.Branch == "" {
		return nil
	}
	var copies []*gitops.Lane
	for _, remote := range f.state.Config.Remotes() {
		name := remote + "/" + f.base.Branch
		if ref, ok := f.state.Refs.Find(gitops.RemotePrefix + name); ok && ref.ID != f.base.ID {
			copies = append(copies, &gitops.Lane{Name: name, Branch: f.base.Branch, Ref: ref.Name, Head: ref.ID, Base: f.base})
		}
	}
	return copies
}

func (f *finder) worktreeLanes() []*gitops.Lane {
	var lanes []*gitops.Lane
	taken := map[string]bool{}
	for _, w := range f.state.Worktrees {
		lane := &gitops.Lane{Name: w.Branch, Branch: w.Branch, Worktree: w, Head: w.Head}
		if w.Branch != "" {
			lane.Ref = gitops.LocalPrefix + w.Branch
			ref, _ := f.state.Refs.Find(lane.Ref)
			lane.Updated = ref.Time
		} else {
			lane.ID = laneid.Of(f.repo, "", w)
		}
		// No branch can have a name with a colon. Git keeps the name of a worktree's git folder unique.
		if w.Branch == "" || taken[lane.Name] {
			folder := filepath.Base(w.GitDir)
			if w.GitDir == f.repo.CommonDir {
				folder = filepath.Base(w.Path)
			}
			lane.Name = cmp.Or(w.Branch, "detached") + ":" + folder
		}
		taken[lane.Name] = true
		lanes = append(lanes, lane)
	}
	slices.SortFunc(lanes, byName)
	return lanes
}

func byName(a, b *gitops.Lane) int { return strings.Compare(a.Name, b.Name) }

// branchLanes makes one lane of each branch name that is checked out nowhere.
func (f *finder) branchLanes(checkedOut []*gitops.Lane) []*gitops.Lane {
	byBranch := map[string]*gitops.Lane{}
	for _, lane := range checkedOut {
		byBranch[lane.Branch] = lane
	}
	var lanes []*gitops.Lane
	for _, ref := range f.state.Refs { // local branches sort first
		name, branch := f.state.Config.BranchNames(ref.Name)
		isBranch := name != ref.Name && ref.Target == ""
		if !isBranch || strings.HasPrefix(branch, mergeQueuePrefix) {
			continue
		}
		if lane := byBranch[branch]; lane != nil {
			if lane.Worktree.Path == "" && f.isAhead(ref, lane) {
				lane.Ref = ref.Name
				lane.Head = ref.ID
				lane.Updated = ref.Time
			}
			continue
		}
		lane := &gitops.Lane{Name: name, Branch: branch, Ref: ref.Name, Head: ref.ID, Updated: ref.Time}
		if ref.Broken {
			lane.Problem = fmt.Errorf("%s points at %s, which this clone does not have", name, ref.ID.Short())
		}
		byBranch[branch] = lane
		lanes = append(lanes, lane)
	}
	slices.SortFunc(lanes, byName)
	return lanes
}

// isAhead reports whether someone is known to have pushed more to a branch than this clone's copy has.
func (f *finder) isAhead(remote gitops.Ref, lane *gitops.Lane) bool {
	if remote.ID == lane.Head || remote.Broken || remote.Time.Before(lane.Updated) {
		return false
	}
	key := []string{string(lane.Head), string(remote.ID), fmt.Sprint(f.repo.Shallow)}
	ahead, err := store.Cached(f.repo.Store, "ancestor", key, func() (bool, error) {
		return f.repo.IsAncestor(lane.Head, remote.ID)
	})
	return err == nil && ahead
}
