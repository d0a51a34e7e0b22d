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
	Heads []LocalHead
}

// FindLocalCommits picks the commits that no remote branch has. Where branches suffice, it picks those that no branch or tag has either.
func FindLocalCommits(r *gitops.Repo, ids []gitops.OID, branchesSuffice bool) (map[gitops.OID]*LocalCommit, error) {
	unsafe := []string{"--ignore-missing", "--not", "--remotes"}
	if branchesSuffice {
		unsafe = append(unsafe, "--branches", "--tags")
	}
	commits, err := r.RevList(ids, unsafe...)
	found := map[gitops.OID]*LocalCommit{}
	for _, commit := range commits {
		if slices.Contains(ids, commit.ID) {
			found[commit.ID] = &LocalCommit{Commit: commit}
		}
	}
	if err != nil || len(found) == 0 {
		return nil, err
	}
	holders, heads, err := holders(r)
	if err != nil {
		return nil, err
	}
	commits, err = r.RevList(heads, unsafe...)
	g := gitops.NewGraph(commits)
	for i, holder := range holders {
		held, _ := g.Reach(heads[i])
		for _, commit := range held {
			if stranded := found[commit.ID]; stranded != nil {
				stranded.Heads = append(stranded.Heads, holder)
			}
		}
	}
	return found, err
}

func holders(r *gitops.Repo) (holders []LocalHead, heads []gitops.OID, err error) {
	worktrees, err := r.Worktrees()
	if err != nil {
		return nil, nil, err
	}
	checkedOut := map[string]string{}
	for _, w := range worktrees {
		checkedOut[w.Branch] = w.Path
		if w.Branch == "" && w.Head != "" {
			holders = append(holders, LocalHead{Worktree: w.Path})
			heads = append(heads, w.Head)
		}
	}
	refs, err := r.Refs()
	for _, ref := range refs {
		if branch, isLocal := strings.CutPrefix(ref.Name, gitops.LocalPrefix); isLocal && !ref.Broken {
			holders = append(holders, LocalHead{Branch: branch, Worktree: checkedOut[branch]})
			heads = append(heads, ref.ID)
		}
	}
	return holders, heads, err
}
