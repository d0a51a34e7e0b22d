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
func candidates(r *gitops.Repo, base gitops.Base, opts Options) []*gitops.Lane {
	var lanes []*gitops.Lane
	if opts.Only != nil {
		for _, spec := range opts.Only {
			lanes = append(lanes, &gitops.Lane{
				Name: spec.Name, Branch: spec.Branch, Ref: spec.Ref, Head: spec.Head, Base: cmp.Or(spec.Base, base),
				Pull: spec.Pull, Below: spec.Below,
			})
		}
		return lanes
	}
	lanes = worktreeLanes(r)
	lanes = append(lanes, branchLanes(r, lanes)...)
	config := r.Config()
	for _, lane := range lanes {
		lane.Base = base
		if lane.Branch == "" || lane.IsRemote() {
			continue
		}
		lane.ID = laneid.Stored(r, config, lane)
		into := binding.ByBranch(r)[lane.Branch].Into
		if into != "" {
			lane.Below = []string{into}
		}
		if name := cmp.Or(config.Get(gitops.BranchKey(lane.Branch, laneBaseKey)), into); name != "" {
			// A stack's lower branch is deleted once it lands.
			if own, err := r.FindBase(name); err == nil {
				lane.Base = own
			}
		}
	}
	return slices.DeleteFunc(lanes, func(lane *gitops.Lane) bool {
		if lane.Worktree.Path != "" {
			return lane.Worktree.Path != r.Root && opts.ignores(lane)
		}
		return opts.ignores(lane) || !opts.All && lane.IdleFor(opts.StaleAfter) || lane.IsRemote() && lane.Branch == base.Branch
	})
}

// baseCopies are the base's branch as other remotes have it, such as a fork's upstream/main.
// They are no lanes, but what they hold is no lane's own.
func baseCopies(r *gitops.Repo, base gitops.Base, opts Options) []*gitops.Lane {
	if opts.Only != nil || base.Branch == "" {
		return nil
	}
	refs, _ := r.Refs()
	config := r.Config()
	var copies []*gitops.Lane
	for _, remote := range config.Remotes() {
		name := remote + "/" + base.Branch
		if ref, ok := refs.Find(gitops.RemotePrefix + name); ok && ref.ID != base.ID && !ref.Broken {
			copies = append(copies, &gitops.Lane{Name: name, Branch: base.Branch, Ref: ref.Name, Head: ref.ID, Base: base})
		}
	}
	return copies
}

func worktreeLanes(r *gitops.Repo) []*gitops.Lane {
	refs, _ := r.Refs()
	worktrees, _ := r.Worktrees()
	var lanes []*gitops.Lane
	taken := map[string]bool{}
	for _, w := range worktrees {
		lane := &gitops.Lane{Name: w.Branch, Branch: w.Branch, Worktree: w, Head: w.Head}
		if w.Branch != "" {
			lane.Ref = gitops.LocalPrefix + w.Branch
			ref, _ := refs.Find(lane.Ref)
			lane.Updated = ref.Time
		} else {
			lane.ID = laneid.DetachedID(w)
		}
		// No branch can have a name with a colon. Git keeps the name of a worktree's git folder unique.
		if w.Branch == "" || taken[lane.Name] {
			folder := filepath.Base(w.GitDir)
			if w.GitDir == r.CommonDir {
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
func branchLanes(r *gitops.Repo, checkedOut []*gitops.Lane) []*gitops.Lane {
	refs, _ := r.Refs()
	config := r.Config()
	byBranch := map[string]*gitops.Lane{}
	for _, lane := range checkedOut {
		byBranch[lane.Branch] = lane
	}
	var lanes []*gitops.Lane
	for _, ref := range refs { // local branches sort first
		name, branch := config.BranchNames(ref.Name)
		if name == ref.Name || ref.Target != "" || strings.HasPrefix(branch, mergeQueuePrefix) {
			continue
		}
		if lane := byBranch[branch]; lane != nil {
			if lane.Worktree.Path == "" && isAhead(r, ref, lane) {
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

// isAhead reports whether someone pushed more to a branch than this clone's copy has.
func isAhead(r *gitops.Repo, remote gitops.Ref, lane *gitops.Lane) bool {
	if remote.ID == lane.Head || remote.Broken || remote.Time.Before(lane.Updated) {
		return false
	}
	ahead, _ := store.Cached(r.Store, "ancestor", []string{string(lane.Head), string(remote.ID), fmt.Sprint(r.Shallow)}, func() (bool, error) {
		return r.IsAncestor(lane.Head, remote.ID)
	})
	return ahead
}
