package remotes

import (
	"strings"

	"gitgm/gitops"
)

// Unpushed returns, by lane name, the commits that no remote branch has. With no remote there are none.
func Unpushed(r *gitops.Repo, lanes ...*gitops.Lane) (map[string][]gitops.Commit, error) {
	state, err := r.State()
	if err != nil {
		return nil, err
	}
	if len(state.Config.Remotes()) == 0 || r.Root == "" {
		return nil, nil
	}
	req := gitops.RevListRequest{NotOn: gitops.RemoteBranches}
	for _, lane := range lanes {
		if lane.Head == "" || strings.HasPrefix(lane.Ref, gitops.RemotePrefix) {
			continue
		}
		req.Heads = append(req.Heads, lane.Head)
		if lane.History.Landed {
			req.Heads = append(req.Heads, lane.Base.ID)
		}
		to, err := DestinationOf(r, lane)
		if err != nil {
			return nil, err
		}
		// No remote branch shows what was pushed to an untracked destination.
		if !to.Tracked && r.Objects.HasCommit(to.ID) {
			req.Excluded = append(req.Excluded, to.ID)
		}
	}
	if len(req.Heads) == 0 {
		return nil, nil
	}
	commits, err := r.RevList(req)
	graph := gitops.NewGraph(commits)
	unpushed := map[string][]gitops.Commit{}
	for _, lane := range lanes {
		// Work that has landed is saved once the base is, which a local one may not be.
		if !lane.History.Landed || graph.Has(lane.Base.ID) {
			unpushed[lane.Name] = graph.Reach(lane.Head)
		}
	}
	return unpushed, err
}

// Unreferenced lists the commits up to head that no branch, remote branch or tag holds.
func Unreferenced(r *gitops.Repo, head gitops.OID) ([]gitops.Commit, error) {
	return r.RevList(gitops.RevListRequest{Heads: []gitops.OID{head}, NotOn: gitops.RemoteBranches | gitops.LocalBranches | gitops.Tags})
}

// IsPublished reports whether a remote has a commit. It asks the remotes only when this clone's record says no,
// as it does of a commit that a tag alone holds, or in a single-branch clone.
func IsPublished(r *gitops.Repo, commit gitops.OID) (bool, error) {
	heads := []gitops.OID{commit}
	lacking, err := r.RevList(gitops.RevListRequest{Heads: heads, NotOn: gitops.RemoteBranches, Limit: 1})
	if err != nil {
		return false, err
	}
	if len(lacking) == 0 || r.IsShallowEdge(commit) {
		return true, nil
	}
	var tips []gitops.OID
	for _, remote := range r.Config().Remotes() {
		refs, _ := listRefs(r, briefly(remote), []string{"--heads", "--tags"}) // one that does not answer has none
		for _, ref := range refs {
			if r.Objects.HasCommit(ref.ID) {
				tips = append(tips, ref.ID)
			}
		}
	}
	lacking, err = r.RevList(gitops.RevListRequest{Heads: heads, Excluded: tips, Limit: 1})
	return len(lacking) == 0 && err == nil, err
}
