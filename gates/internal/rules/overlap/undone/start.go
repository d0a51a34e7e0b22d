package undone

import (
	"slices"

	"gitgm/gates/internal/gate"
	"gitgm/gitops"
)

// start finds the tip and the changes, and returns those that are to be judged.
func (s *search) start() ([]gitops.Change, error) {
	if s.Lane.Fork == "" {
		return nil, nil
	}
	s.base = s.Lane.Base.Name
	s.tip = s.Lane.Fork
	local, unpushed := s.unpushedBase()
	isUnpushed := func(commit gitops.Commit) bool { return unpushed[commit.ID] }
	s.commits = slices.DeleteFunc(slices.Clone(s.Lane.History.Commits), isUnpushed)
	if at := slices.IndexFunc(s.Lane.History.Commits, isUnpushed); at >= 0 {
		s.tip = s.Lane.History.Commits[at].ID
	}
	isJudged := func(path string) bool { return gitops.HasChange(s.Changes, path) }
	if incoming := s.Lane.Worktree.Incoming; incoming != "" && s.View != gate.Commits {
		isBase, err := s.Repo.IsAncestor(incoming, s.Lane.Base.ID)
		if err != nil || !isBase && !unpushed[incoming] {
			return nil, err
		}
		s.tip = incoming
		s.isMerging = true
		// What a merge fails to bring in is no change to the lane's last commit.
		isJudged = s.IsOwn
	}
	if unpushed[s.tip] {
		s.base = local
		// Nor is what a merge of the local base has left out among the lane's own changes.
		if s.Before == nil && len(s.commits) == len(s.Lane.Commits) {
			isJudged = s.IsOwn
		}
	}
	var err error
	s.changes, err = s.sinceTip()
	return slices.DeleteFunc(slices.Clone(s.changes), func(c gitops.Change) bool {
		return !isJudged(c.Path) || s.Config.Ignores(c.Path)
	}), err
}

// unpushedBase gives the base's local branch, and what has landed there and not on the remote.
func (s *search) unpushedBase() (name string, commits map[gitops.OID]bool) {
	for _, other := range s.Others {
		if other.OnBase() && other.IsLocalBranch() && !s.Lane.OnBase() && s.isAbreastOf(other) {
			return other.Name, other.History.CommitSet()
		}
	}
	return "", nil
}

// isAbreastOf reports whether another lane has as much of the remote's base as this one, or is being merged.
func (s *search) isAbreastOf(other *gitops.Lane) bool {
	return other.Fork == s.Lane.Fork || other.Head == s.Lane.Worktree.Incoming
}

func (s *search) sinceTip() ([]gitops.Change, error) {
	if s.tip == s.Lane.Fork {
		return s.Lane.SinceFork(), nil
	}
	committed, err := s.Repo.Diff(s.tip, s.Lane.Head)
	return gitops.Compose(committed, s.Lane.SinceHead()), err
}
