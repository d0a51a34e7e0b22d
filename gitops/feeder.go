package gitops

import (
	"slices"
	"strings"
)

// feederKey marks a branch whose work a program merges into another: "<that branch> <label>".
const feederKey = "gm-feeds"

// Feeder is a local branch that was made to be merged into an integration branch.
// That branch is its base, and the two are no rivals.
type Feeder struct {
	// Label says what it was made for.
	Label string
	// Lane has only its names, its id, its head and its worktree.
	Lane *Lane
}

// MarkFeeder makes a branch a Feeder of another.
func (r *Repo) MarkFeeder(branch, into, label string) error {
	return r.SetConfig(branchKey(branch, feederKey), into+" "+label)
}

func (c Config) feeds(branch string) (into, label string) {
	into, label, _ = strings.Cut(c.Get(branchKey(branch, feederKey)), " ")
	return into, label
}

// Feeders lists the feeders of a branch.
func (r *Repo) Feeders(into string) ([]Feeder, error) {
	refs, err := r.Refs()
	config, _ := r.Config()
	var feeders []Feeder
	for _, ref := range refs {
		branch, local := strings.CutPrefix(ref.Name, localPrefix)
		if fed, label := config.feeds(branch); local && fed == into && into != "" {
			if lane := r.BranchLane(branch); lane != nil {
				lane.Below = []string{into}
				feeders = append(feeders, Feeder{label, lane})
			}
		}
	}
	return feeders, err
}

// BranchLane returns a local branch with its id and its worktree, and reads none of its changes. It is nil if there is no such branch.
func (r *Repo) BranchLane(branch string) *Lane {
	refs, _ := r.Refs()
	config, _ := r.Config()
	worktrees, _ := r.Worktrees()
	ref, ok := findRef(refs, localPrefix+branch)
	if !ok {
		return nil
	}
	lane := &Lane{Name: branch, Branch: branch, Ref: ref.Name, Head: ref.ID, State: Active}
	lane.ID = r.storedLaneID(config, lane)
	if i := slices.IndexFunc(worktrees, func(w Worktree) bool { return w.Branch == branch }); i >= 0 {
		lane.Worktree = worktrees[i]
	}
	return lane
}

// RestoreWorktree gives a branch whose worktree was deleted a new one, named after the label.
func (r *Repo) RestoreWorktree(lane *Lane, label string) error {
	dir, _, err := r.freePlace(label, func(string) bool { return false })
	if err != nil {
		return err
	}
	// Git still lists the old one, and would keep the branch for it.
	if err := r.forgetWorktreesOf(lane.Branch); err != nil {
		return err
	}
	if _, err := r.Git.Run(r.worktreeAdd("--", dir, lane.Branch)); err != nil {
		return err
	}
	lane.Worktree = Worktree{Path: dir, GitDir: gitDirOf(dir), Head: lane.Head, Branch: lane.Branch}
	return nil
}
