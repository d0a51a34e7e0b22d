package undone

import (
	"maps"
	"slices"
	"strings"

	"gitgm/gitops"
	"gitgm/gitops/reflog"
)

// past is what a lane's branch remembers. A pull request or a remote's branch remembers nothing.
type past struct {
	log reflog.Log
	// made are the commits that were made on it, and files all that those wrote.
	made  []gitops.Commit
	files map[gitops.File]bool
}

// readPast takes what cannot be read for unknown, as a reflog that has expired is.
func (s *search) readPast() past {
	known := past{files: map[gitops.File]bool{}}
	if !s.Lane.IsLocalBranch() {
		if s.Lane.Worktree.Path != "" {
			known.log = reflog.Read(s.Repo, reflog.HeadRef(s.Repo, s.Lane.Worktree))
		}
		return known
	}
	known.log = reflog.Read(s.Repo, s.Lane.Ref)
	made, err := s.Repo.CommitsByID(slices.Sorted(maps.Keys(reflog.CommitsMadeOn(s.Repo, s.Lane.Ref))))
	if err != nil {
		return known
	}
	known.made = made[:min(len(made), recentCommits)]
	steps, err := s.Repo.CommitChanges(known.made)
	if err != nil {
		return known
	}
	for _, changes := range steps {
		for _, change := range changes {
			known.files[gitops.File{Path: change.Path, Blob: change.New}] = true
		}
	}
	return known
}

// isOwnWork reports whether all that is undone in a file is what this lane landed. Who the author is says nothing: agents share one name.
func (s *search) isOwnWork(file staleFile) bool {
	return s.undoesOnly(file, func(landed landing) bool { return s.isOwnLanding(landed, file.Path) })
}

func (s *search) isOwnLanding(landed landing, path string) bool {
	commit := landed.Commit
	change, _ := gitops.ChangeAt(landed.Changes, path)
	isSquash := change.New.Exists() && s.past().files[gitops.File{Path: path, Blob: change.New}]
	isMergeOfBranch := len(commit.Parents) > 1 && namesBranch(commit.Subject, s.Lane.Branch)
	return isSquash || isMergeOfBranch || slices.ContainsFunc(s.past().made, func(own gitops.Commit) bool {
		return own.Likeness() == commit.Likeness() || slices.Contains(commit.Parents[1:], own.ID)
	})
}

// namesBranch reports whether a merge's subject says that it merges a branch, in git's words or in GitHub's.
func namesBranch(subject, branch string) bool {
	merged, _, _ := strings.Cut(subject, " into ")
	_, ownersBranch, isPull := strings.Cut(merged, " from ")
	_, pulled, _ := strings.Cut(ownersBranch, "/")
	return branch != "" && (strings.HasSuffix(merged, " '"+branch+"'") || isPull && pulled == branch)
}

// wasResetOver reports whether the lane was reset onto the base from a commit that had left it before the landing
// of some age, and still changes all that that commit did. Its tree is then the old one.
func (s *search) wasResetOver(age int) bool {
	log := s.past().log
	for i := 0; i+1 < len(log); i++ {
		if log[i].Verb() != "reset" && log[i].Verb() != "branch" {
			continue
		}
		fork, lacks := s.lacks(log[i+1].ID, age)
		if !lacks {
			continue
		}
		own, err := s.Repo.Diff(fork, log[i+1].ID)
		if err != nil {
			return false
		}
		landed, err := s.Repo.Diff(fork, s.tip)
		kept := gitops.OverlappingPaths(gitops.Compose(landed, own), s.changes)
		return err == nil && len(s.changes) > 0 && isNearlyAll(len(kept), len(gitops.Compose(landed, own)))
	}
	return false
}

// beganBefore reports whether the lane was at work before the landing of some age, and so may have copies from then.
func (s *search) beganBefore(age int) bool {
	first, hasLog := s.past().log.Oldest()
	start := first.ID
	if !hasLog && len(s.commits) > 0 {
		start = s.commits[len(s.commits)-1].ID
	}
	if start == "" || s.Lane.OnBase() {
		return false
	}
	_, lacks := s.lacks(start, age)
	return lacks
}

// lacks reports whether a commit's history is without the landing of some age, and where it leaves the base.
func (s *search) lacks(commit gitops.OID, age int) (fork gitops.OID, lacks bool) {
	fork = gitops.Remember(s.Repo, forkKey{commit, s.tip}, func() gitops.OID {
		found, _ := s.Repo.MergeBase(commit, s.tip) // a reflog's commit may be gone, which proves nothing
		return found
	})
	hasIt := slices.ContainsFunc(s.history[:age+1], func(landed landing) bool { return landed.Commit.ID == fork })
	return fork, fork != "" && !hasIt
}

type forkKey struct{ commit, tip gitops.OID }
