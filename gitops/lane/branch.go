package lane

import (
	"gitgm/gitops"
	"gitgm/gitops/laneid"
)

// OfBranch returns a local branch with its id and its worktree, and reads none of its changes. It is nil if there is no such branch.
func OfBranch(r *gitops.Repo, branch string) (*gitops.Lane, error) {
	state, err := r.State()
	if err != nil {
		return nil, err
	}
	return ofBranch(r, state, branch), nil
}

func ofBranch(r *gitops.Repo, state gitops.State, branch string) *gitops.Lane {
	ref, ok := state.Refs.Find(gitops.LocalPrefix + branch)
	if !ok {
		return nil
	}
	lane := &gitops.Lane{Name: branch, Branch: branch, Ref: ref.Name, Head: ref.ID, State: gitops.Active}
	lane.ID = laneid.Of(r, branch, gitops.Worktree{})
	lane.Worktree, _ = state.Worktrees.On(branch)
	return lane
}
