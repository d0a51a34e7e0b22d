package remotes

import "gitgm/gitops"

// BranchesOf returns, for each remote that is known to have a branch of the lane's name, where that branch stands.
func BranchesOf(r *gitops.Repo, lane *gitops.Lane) (map[string]gitops.OID, error) {
	state, err := r.State()
	if err != nil {
		return nil, err
	}
	found := map[string]gitops.OID{}
	for _, remote := range state.Config.Remotes() {
		if ref, ok := state.Refs.Find(gitops.RemotePrefix + remote + "/" + lane.Branch); ok {
			found[remote] = ref.ID
		}
	}
	return found, nil
}

// IsShared reports whether other clones can see a lane: it is a pull request, or a remote has a branch of its name.
func IsShared(r *gitops.Repo, lane *gitops.Lane) (bool, error) {
	if !lane.IsLocalBranch() {
		return lane.Branch != "", nil
	}
	branches, err := BranchesOf(r, lane)
	return len(branches) > 0, err
}
