package reflog

import (
	"maps"
	"slices"
	"strings"

	"gitgm/gitops"
	"gitgm/gitops/internal/set"
	"gitgm/gitops/store"
)

// committingVerbs make the commit that they move a branch to.
var committingVerbs = []string{"commit", "cherry-pick", "revert", "am"}

// CommitsMadeOn returns the commits that a branch's reflog says were made on it.
// Branches that share a commit are alike in the graph; only this tells whose it is.
func CommitsMadeOn(r *gitops.Repo, ref string) map[gitops.OID]bool {
	ids, _ := store.Cached(r.Store, "reflog", cacheKey(r, ref), func() ([]gitops.OID, error) { // as in Read
		log, err := read(r, "", ref, 0)
		var made []gitops.OID
		for _, entry := range log {
			if slices.Contains(committingVerbs, entry.Verb()) {
				made = append(made, entry.ID)
			}
		}
		return made, err
	})
	return set.Of(ids)
}

// WasMadeOn reports whether a lane is a local branch whose last commit was made on it.
func WasMadeOn(r *gitops.Repo, lane *gitops.Lane) bool {
	return lane.IsLocalBranch() && CommitsMadeOn(r, lane.Ref)[lane.Head]
}

// WasPushedTo reports whether this clone has moved a remote-tracking branch by a push.
func WasPushedTo(r *gitops.Repo, ref string) bool {
	return slices.ContainsFunc(Read(r, ref), func(e Entry) bool { return e.action == pushAction })
}

// StartPoints lists where a local branch was branched off another, and what it was rebased onto.
func StartPoints(r *gitops.Repo, branch string) []gitops.OID {
	ref := gitops.LocalPrefix + branch
	starts, _ := store.Cached(r.Store, "starts", cacheKey(r, ref), func() ([]gitops.OID, error) { // as in Read
		log, err := read(r, "", ref, 0)
		var starts []gitops.OID
		for _, entry := range log {
			from, isCreation := entry.CreatedFrom()
			_, onto, isFinish := strings.Cut(entry.action, "(finish): "+ref+" onto ")
			switch {
			case isCreation && !strings.HasSuffix(from, "/"+branch): // a branch and the remote's of its name are one lane
				starts = append(starts, entry.ID)
			case isFinish && entry.Verb() == "rebase":
				starts = append(starts, gitops.OID(onto))
			}
		}
		return starts, err
	})
	return starts
}

// OwnCommitsSince lists the commits that a lane has made since it stood at one, merged or not.
// Merges, what it pulled in, and its older commits in rebased form are not among them.
func OwnCommitsSince(r *gitops.Repo, lane *gitops.Lane, since gitops.OID) ([]gitops.Commit, error) {
	if lane.Head == "" || lane.Head == since {
		return nil, nil
	}
	made := slices.Clone(lane.Commits)
	if lane.Branch != "" {
		logged, err := r.CommitsByID(slices.Collect(maps.Keys(CommitsMadeOn(r, lane.Ref))))
		if err != nil {
			return nil, err
		}
		made = append(made, logged...)
	}
	own := map[gitops.Likeness]bool{}
	for _, commit := range made {
		own[commit.Likeness()] = true
	}
	// replaced counts the commits that the lane had at since, and has rewritten.
	replaced := map[gitops.Likeness]int{}
	if since != "" {
		old, err := r.Commits([]gitops.OID{since}, []gitops.OID{lane.Head})
		if err != nil {
			return nil, err
		}
		for _, commit := range old {
			replaced[commit.Likeness()]++
		}
	}
	commits, err := r.Commits([]gitops.OID{lane.Head}, []gitops.OID{since})
	return slices.DeleteFunc(commits, func(c gitops.Commit) bool {
		isRewritten := replaced[c.Likeness()] > 0
		replaced[c.Likeness()]--
		return len(c.Parents) > 1 || !own[c.Likeness()] || isRewritten
	}), err
}
