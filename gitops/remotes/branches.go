package remotes

import (
	"strings"

	"gitgm/gitops"
)

// IsShared reports whether other clones can see a lane: it is a pull request, or a remote has a branch of its name.
func IsShared(r *gitops.Repo, lane *gitops.Lane) bool {
	if !strings.HasPrefix(lane.Ref, gitops.LocalPrefix) {
		return lane.Branch != ""
	}
	refs, _ := r.Refs()
	config := r.Config()
	for _, remote := range config.Remotes() {
		if _, ok := refs.Find(gitops.RemotePrefix + remote + "/" + lane.Branch); ok {
			return true
		}
	}
	return false
}

// BranchesOf returns, for each remote that has a branch of the lane's name, where that branch stands.
func BranchesOf(r *gitops.Repo, lane *gitops.Lane) map[string]gitops.OID {
	refs, _ := r.Refs()
	config := r.Config()
	found := map[string]gitops.OID{}
	for _, remote := range config.Remotes() {
		if ref, ok := refs.Find(gitops.RemotePrefix + remote + "/" + lane.Branch); ok {
			found[remote] = ref.ID
		}
	}
	return found
}
