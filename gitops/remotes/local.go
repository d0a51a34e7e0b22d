package remotes

import (
	"slices"
	"strings"

	"gitgm/gitops"
)

// LocalHead is a local branch, or a worktree's detached HEAD.
type LocalHead struct {
	Branch string
	// Worktree is the path at which it is checked out, if any.
	Worktree string
}

// LocalCommit is a commit that is not yet safe.
type LocalCommit struct {
	gitops.Commit
	// Heads are those that lead to it.
	Heads []LocalHead
}

// FindLocalCommits picks the commits that no remote branch has. Where branches suffice, it picks those that no branch or tag has either.
func FindLocalCommits(r *gitops.Repo, ids []gitops.OID, branchesSuffice bool) (map[gitops.OID]*LocalCommit, error) {
	safe := gitops.RemoteBranches
	if branchesSuffice {
		safe |= gitops.LocalBranches | gitops.Tags
	}
	commits, err := r.RevList(gitops.RevListRequest{Heads: ids, NotOn: safe})
	if err != nil {
		return nil, err
	}
	found := map[gitops.OID]*LocalCommit{}
	for _, commit := range commits {
		if slices.Contains(ids, commit.ID) {
			found[commit.ID] = &LocalCommit{Commit: commit}
		}
	}
	if len(found) == 0 {
		return nil, nil
	}
	state, err := r.State()
	if err != nil {
		return nil, err
	}
	heads, tips := localHeads(state)
	commits, err = r.RevList(gitops.RevListRequest{Heads: tips, NotOn: safe})
	graph := gitops.NewGraph(commits)
	for i, head := range heads {
		for _, commit := range graph.Reach(tips[i]) {
			if local := found[commit.ID]; local != nil {
				local.Heads = append(local.Heads, head)
			}
		}
	}
	return found, err
}

// localHeads returns the heads, and at the same places their commits.
func localHeads(state gitops.State) (heads []LocalHead, tips []gitops.OID) {
	checkedOut := map[string]string{}
	for _, w := range state.Worktrees {
		checkedOut[w.Branch] = w.Path
		if w.Branch == "" && w.Head != "" {
			heads = append(heads, LocalHead{Worktree: w.Path})
			tips = append(tips, w.Head)
		}
	}
	for _, ref := range state.Refs {
		if branch, isLocal := strings.CutPrefix(ref.Name, gitops.LocalPrefix); isLocal && !ref.Broken {
			heads = append(heads, LocalHead{Branch: branch, Worktree: checkedOut[branch]})
			tips = append(tips, ref.ID)
		}
	}
	return heads, tips
}
