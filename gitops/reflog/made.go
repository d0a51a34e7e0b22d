package reflog

import (
	"maps"
	"slices"
	"strings"

	"gitgm/gitops"
)

// WasMadeOn reports whether a local branch's reflog says that its last commit was made on it.
func WasMadeOn(r *gitops.Repo, lane *gitops.Lane) bool {
	return strings.HasPrefix(lane.Ref, gitops.LocalPrefix) && r.CommitsMadeOn(lane.Ref)[lane.Head]
}

// OwnCommitsSince lists the commits that a lane has made since it stood at one, merged or not.
// Merges, what it pulled in, and its older commits in rebased form are not among them.
func OwnCommitsSince(r *gitops.Repo, lane *gitops.Lane, since gitops.OID) ([]gitops.Commit, error) {
	if lane.Head == "" || lane.Head == since {
		return nil, nil
	}
	// A rebase keeps a commit's author date and subject.
	mark := func(c gitops.Commit) string { return c.Authored.String() + c.Subject }
	own := map[string]bool{}
	made := slices.Clone(lane.Commits)
	if lane.Branch != "" {
		logged, err := r.RevList(slices.Collect(maps.Keys(r.CommitsMadeOn(lane.Ref))), "--no-walk")
		if err != nil {
			return nil, err
		}
		made = append(made, logged...)
	}
	for _, commit := range made {
		own[mark(commit)] = true
	}
	replaced := map[string]int{}
	if since != "" {
		old, err := r.Commits([]gitops.OID{since}, []gitops.OID{lane.Head})
		if err != nil {
			return nil, err
		}
		for _, commit := range old {
			replaced[mark(commit)]++
		}
	}
	commits, err := r.Commits([]gitops.OID{lane.Head}, []gitops.OID{since})
	return slices.DeleteFunc(commits, func(c gitops.Commit) bool {
		replaced[mark(c)]--
		return len(c.Parents) > 1 || !own[mark(c)] || replaced[mark(c)] >= 0
	}), err
}
