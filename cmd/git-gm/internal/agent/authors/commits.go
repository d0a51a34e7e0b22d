package authors

import (
	"slices"

	"gitgm/cmd/git-gm/internal/journal"
	"gitgm/cmd/git-gm/internal/sorted"
	"gitgm/gates"
	"gitgm/gitops"
	"gitgm/gitops/reflog"
	"gitgm/gitops/remotes"
)

const (
	commitsRecord = "deeds"
	// maxCommits bounds the record of the repository. The oldest go first.
	maxCommits = 5000
)

// madeCommit is a commit or a stash that an agent made.
type madeCommit struct {
	Agent string     `json:"agent"`
	ID    gitops.OID `json:"id"`
	Stash bool       `json:"stash,omitempty"`
	// Root and Branch say where it was made. Branch is empty for a detached HEAD.
	Root   string `json:"root"`
	Branch string `json:"branch"`
	// Replaced is set once the commit has been built on, amended or reset away.
	Replaced bool `json:"replaced,omitempty"`
}

// recordCommits gives the agent those that nobody has yet, and returns the commits among them.
func (t *Tracker) recordCommits(made []madeCommit, stops []headStop) (commits []gitops.OID, err error) {
	err = journal.Update(t.journal, commitsRecord, func(recorded *[]madeCommit) {
		for _, each := range made {
			if slices.ContainsFunc(*recorded, func(known madeCommit) bool { return known.ID == each.ID }) {
				continue
			}
			each.Agent = t.session.Key
			*recorded = append(*recorded, each)
			if !each.Stash {
				commits = append(commits, each.ID)
			}
		}
		for _, stop := range stops {
			if i := slices.IndexFunc(*recorded, func(known madeCommit) bool { return known.ID == stop.id }); i >= 0 && stop.branch == "" {
				(*recorded)[i].Replaced = stop.replaced
			}
		}
		*recorded = (*recorded)[max(0, len(*recorded)-maxCommits):]
	})
	return commits, err
}

// Unpushed is where the commits and stashes of an agent lie that are not yet safe.
type Unpushed struct {
	// CheckedOut holds its commits by the worktree whose HEAD has them.
	CheckedOut map[string][]gitops.Commit
	Left       gates.LeftWork
}

// FindUnpushed finds the commits and stashes of the agent, and of its subagents that have stopped, that are not yet safe.
func (t *Tracker) FindUnpushed(project *gates.Project) (Unpushed, error) {
	found := Unpushed{CheckedOut: map[string][]gitops.Commit{}}
	mine, _ := t.family(t.place.Root)
	recorded := slices.DeleteFunc(journal.Load[[]madeCommit](t.journal, commitsRecord), func(made madeCommit) bool { return !mine[made.Agent] })
	if len(recorded) == 0 {
		return found, nil
	}
	repo := project.Repo()
	for _, stash := range reflog.AllStashes(repo) {
		if i := slices.IndexFunc(recorded, func(made madeCommit) bool { return made.ID == stash.ID }); i >= 0 {
			left := gates.LeftStash{StashEntry: stash, Branch: recorded[i].Branch, Worktree: repo.Root}
			if t.isWorktree(recorded[i].Root) {
				left.Worktree = recorded[i].Root
			}
			found.Left.Stashes = append(found.Left.Stashes, left)
		}
	}
	recorded = slices.DeleteFunc(recorded, func(made madeCommit) bool { return made.Stash })
	var ids []gitops.OID
	for _, made := range recorded {
		ids = append(ids, made.ID)
	}
	config := repo.Config()
	stranded, err := remotes.FindLocalCommits(repo, ids, !project.Config().Push || len(config.Remotes()) == 0)
	for i, made := range recorded {
		commit := stranded[made.ID]
		if commit == nil {
			continue
		}
		switch head, isReachable := made.headAmong(commit.Heads); {
		case head.Worktree != "":
			found.CheckedOut[head.Worktree] = append(found.CheckedOut[head.Worktree], commit.Commit)
		case isReachable:
			found.Left.Branches = sorted.Union(found.Left.Branches, []string{head.Branch})
		// A commit that its branch has lost was amended, rebased or deleted on purpose.
		case made.Branch == "" && !made.Replaced && !isCopied(repo, commit.Commit, ids[i+1:]):
			found.Left.Detached = append(found.Left.Detached, made.ID)
		}
	}
	return found, err
}

// LastCommitIn returns the last commit that the agent made in a worktree, if any, and the branch that it was made on.
func (t *Tracker) LastCommitIn(root string) (commit gitops.OID, branch string) {
	for _, made := range slices.Backward(journal.Load[[]madeCommit](t.journal, commitsRecord)) {
		if made.Agent == t.session.Key && made.Root == root && !made.Stash {
			return made.ID, made.Branch
		}
	}
	return "", ""
}

// headAmong prefers the worktree in which the commit was made, and then its branch.
func (made madeCommit) headAmong(heads []remotes.LocalHead) (remotes.LocalHead, bool) {
	if len(heads) == 0 {
		return remotes.LocalHead{}, false
	}
	i := slices.IndexFunc(heads, func(head remotes.LocalHead) bool { return head.Worktree == made.Root })
	if i < 0 {
		i = slices.IndexFunc(heads, func(head remotes.LocalHead) bool { return head.Branch == made.Branch })
	}
	return heads[max(i, 0)], true
}

// isCopied reports whether one of the later commits is a cherry-pick of a commit, which keeps its date and subject.
func isCopied(repo *gitops.Repo, commit gitops.Commit, later []gitops.OID) bool {
	copies, _ := repo.CommitsByID(later) // with none, the commit is reported
	return slices.ContainsFunc(copies, func(other gitops.Commit) bool {
		return other.Authored.Equal(commit.Authored) && other.Subject == commit.Subject && samePaths(repo, commit, other)
	})
}

func samePaths(repo *gitops.Repo, a, b gitops.Commit) bool {
	changes, err := repo.CommitChanges([]gitops.Commit{a, b})
	return err == nil && slices.Equal(gitops.Paths(changes[a.ID]), gitops.Paths(changes[b.ID]))
}
