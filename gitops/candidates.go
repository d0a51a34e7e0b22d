package gitops

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"gitgm/gitops/store"
)

const (
	// laneIDKey lives in the branch's section of git's config, which git
	// renames with the branch and deletes with it.
	laneIDKey = "gm-id"
	// laneBaseKey gives a branch a base of its own.
	laneBaseKey = "gm-base"
	// mergeQueuePrefix marks GitHub's copies of pull requests, which are no rivals of the originals.
	mergeQueuePrefix = "gh-readonly-queue/"
)

func branchKey(branch, name string) string { return "branch." + branch + "." + name }

// candidates makes a lane of every worktree and branch that may turn out to be one.
func (r *Repo) candidates(base Base, opts LaneOptions) []*Lane {
	var lanes []*Lane
	if opts.Only != nil {
		for _, spec := range opts.Only {
			lanes = append(lanes, &Lane{
				Name: spec.Name, Branch: spec.Branch, Ref: spec.Ref, Head: spec.Head, Base: cmp.Or(spec.Base, base),
				Number: spec.Number, Below: spec.Below,
			})
		}
		return lanes
	}
	lanes = r.worktreeLanes()
	lanes = append(lanes, r.branchLanes(lanes)...)
	config, _ := r.Config()
	for _, lane := range lanes {
		lane.Base = base
		if lane.Branch == "" || lane.IsRemote() {
			continue
		}
		lane.ID = r.storedLaneID(config, lane)
		into, _ := config.feeds(lane.Branch)
		if into != "" {
			lane.Below = []string{into}
		}
		if name := cmp.Or(config.Get(branchKey(lane.Branch, laneBaseKey)), into); name != "" {
			// A stack's lower branch is deleted once it lands.
			if own, err := r.FindBase(name); err == nil {
				lane.Base = own
			}
		}
	}
	return slices.DeleteFunc(lanes, func(lane *Lane) bool {
		if lane.Worktree.Path != "" {
			return lane.Worktree.Path != r.Root && opts.ignores(lane)
		}
		return opts.ignores(lane) || !opts.All && lane.idleFor(opts.StaleAfter) || lane.IsRemote() && lane.Branch == base.Branch
	})
}

// baseCopies are the base's branch as other remotes have it, such as a fork's upstream/main.
// They are no lanes, but what they hold is no lane's own.
func (r *Repo) baseCopies(base Base, opts LaneOptions) []*Lane {
	if opts.Only != nil || base.Branch == "" {
		return nil
	}
	refs, _ := r.Refs()
	config, _ := r.Config()
	var copies []*Lane
	for _, remote := range config.Remotes() {
		name := remote + "/" + base.Branch
		if ref, ok := findRef(refs, remotePrefix+name); ok && ref.ID != base.ID && !ref.Broken {
			copies = append(copies, &Lane{Name: name, Branch: base.Branch, Ref: ref.Name, Head: ref.ID, Base: base})
		}
	}
	return copies
}

func (r *Repo) worktreeLanes() []*Lane {
	refs, _ := r.Refs()
	worktrees, _ := r.Worktrees()
	var lanes []*Lane
	taken := map[string]bool{}
	for _, w := range worktrees {
		lane := &Lane{Name: w.Branch, Branch: w.Branch, Worktree: w, Head: w.Head}
		if w.Branch != "" {
			lane.Ref = localPrefix + w.Branch
			ref, _ := findRef(refs, lane.Ref)
			lane.Updated = ref.Time
		} else {
			lane.ID = detachedID(w)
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

func byName(a, b *Lane) int { return strings.Compare(a.Name, b.Name) }

// branchLanes makes one lane of each branch name that is checked out nowhere.
func (r *Repo) branchLanes(checkedOut []*Lane) []*Lane {
	refs, _ := r.Refs()
	config, _ := r.Config()
	byBranch := map[string]*Lane{}
	for _, lane := range checkedOut {
		byBranch[lane.Branch] = lane
	}
	var lanes []*Lane
	for _, ref := range refs { // local branches sort first
		name, branch := config.branchNames(ref.Name)
		if name == ref.Name || ref.Target != "" || strings.HasPrefix(branch, mergeQueuePrefix) {
			continue
		}
		if lane := byBranch[branch]; lane != nil {
			if lane.Worktree.Path == "" && r.isAhead(ref, lane) {
				lane.Ref = ref.Name
				lane.Head = ref.ID
				lane.Updated = ref.Time
			}
			continue
		}
		lane := &Lane{Name: name, Branch: branch, Ref: ref.Name, Head: ref.ID, Updated: ref.Time}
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
func (r *Repo) isAhead(remote Ref, lane *Lane) bool {
	if remote.ID == lane.Head || remote.Broken || remote.Time.Before(lane.Updated) {
		return false
	}
	ahead, _ := store.Cached(r.Store, "ancestor", []string{string(lane.Head), string(remote.ID), fmt.Sprint(r.Shallow)}, func() (bool, error) {
		return r.IsAncestor(lane.Head, remote.ID)
	})
	return ahead
}
