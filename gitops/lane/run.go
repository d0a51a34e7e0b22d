package lane

import (
	"maps"
	"slices"

	"gitgm/gitops"
	"gitgm/gitops/binding"
	"gitgm/gitops/laneid"
)

// OfRun returns the lanes that a run will merge into a branch, by their labels. They are as BranchLane returns them.
func OfRun(r *gitops.Repo, into string) (map[string]*gitops.Lane, error) {
	if _, err := r.Refs(); err != nil {
		return nil, err
	}
	bindings := binding.ByBranch(r)
	lanes := map[string]*gitops.Lane{}
	for _, branch := range slices.Sorted(maps.Keys(bindings)) {
		if bindings[branch].Into != into {
			continue
		}
		if lane := BranchLane(r, branch); lane != nil {
			lane.Below = []string{into}
			lanes[bindings[branch].Label] = lane
		}
	}
	return lanes, nil
}

// BranchLane returns a local branch with its id and its worktree, and reads none of its changes. It is nil if there is no such branch.
func BranchLane(r *gitops.Repo, branch string) *gitops.Lane {
	refs, _ := r.Refs()
	worktrees, _ := r.Worktrees()
	ref, ok := refs.Find(gitops.LocalPrefix + branch)
	if !ok {
		return nil
	}
	lane := &gitops.Lane{Name: branch, Branch: branch, Ref: ref.Name, Head: ref.ID, State: gitops.Active}
	lane.ID = laneid.Of(r, branch, gitops.Worktree{})
	if i := slices.IndexFunc(worktrees, func(w gitops.Worktree) bool { return w.Branch == branch }); i >= 0 {
		lane.Worktree = worktrees[i]
	}
	return lane
}
