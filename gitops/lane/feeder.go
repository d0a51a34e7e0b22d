package lane

import (
	"slices"
	"strings"

	"gitgm/gitops"
	"gitgm/gitops/laneid"
)

// feederKey marks a branch whose work a program merges into another: "<that branch> <label>".
const feederKey = "gm-feeds"

// Feeder is a local branch that was made to be merged into an integration branch.
// That branch is its base, and the two are no rivals.
type Feeder struct {
	// Label says what it was made for.
	Label string
	// Lane has only its names, its id, its head and its worktree.
	Lane *gitops.Lane
}

// MarkFeeder makes a branch a Feeder of another.
func MarkFeeder(r *gitops.Repo, branch, into, label string) error {
	return r.SetConfig(gitops.BranchKey(branch, feederKey), into+" "+label)
}

func feeds(c gitops.Config, branch string) (into, label string) {
	into, label, _ = strings.Cut(c.Get(gitops.BranchKey(branch, feederKey)), " ")
	return into, label
}

// Feeders lists the feeders of a branch.
func Feeders(r *gitops.Repo, into string) ([]Feeder, error) {
	refs, err := r.Refs()
	config, _ := r.Config()
	var feeders []Feeder
	for _, ref := range refs {
		branch, local := strings.CutPrefix(ref.Name, gitops.LocalPrefix)
		if fed, label := feeds(config, branch); local && fed == into && into != "" {
			if lane := BranchLane(r, branch); lane != nil {
				lane.Below = []string{into}
				feeders = append(feeders, Feeder{label, lane})
			}
		}
	}
	return feeders, err
}

// BranchLane returns a local branch with its id and its worktree, and reads none of its changes. It is nil if there is no such branch.
func BranchLane(r *gitops.Repo, branch string) *gitops.Lane {
	refs, _ := r.Refs()
	config, _ := r.Config()
	worktrees, _ := r.Worktrees()
	ref, ok := gitops.FindRef(refs, gitops.LocalPrefix+branch)
	if !ok {
		return nil
	}
	lane := &gitops.Lane{Name: branch, Branch: branch, Ref: ref.Name, Head: ref.ID, State: gitops.Active}
	lane.ID = laneid.Stored(r, config, lane)
	if i := slices.IndexFunc(worktrees, func(w gitops.Worktree) bool { return w.Branch == branch }); i >= 0 {
		lane.Worktree = worktrees[i]
	}
	return lane
}
