package plansource

import (
	"slices"

	"gitgm/gates/internal/once"
	"gitgm/gitops"
	"gitgm/gitops/binding"
	"gitgm/prd/formats"
)

// This file alone decides which copy of a plan counts.

// Copy says which of a lane's own copies of the plan is meant.
type Copy int

// The copies.
const (
	OnDisk    Copy = iota // the files of its worktree
	Committed             // its last commit, whatever is checked out
	Proposed              // its index, or an edit that is not made yet
)

// For returns the plan that counts for a lane.
func (s *Source) For(lane *gitops.Lane, which Copy) (*View, error) {
	if s.failure != nil {
		return nil, s.failure
	}
	if s.policy.Untrusted {
		// No worktree's plan stands in for a missing one: the pull request may be checked out there.
		return s.ofUntrusted(lane, s.policy.SettingsCommit)
	}
	var view *View
	var err error
	switch {
	case which == Committed || lane.Worktree.Path == "":
		view, err = s.ofCommits(lane)
	case which == Proposed:
		view, err = s.ofProposal(lane)
	default:
		view, err = s.ofWorktree(lane.Worktree.Path)
	}
	if err == nil && len(view.Plan.Sources) == 0 && s.repo.Root != "" {
		return s.Here() // the plan may be untracked
	}
	return view, err
}

// Here is the view from the worktree that the repository was opened in, or in a bare one the base's plan.
func (s *Source) Here() (*View, error) {
	if s.failure != nil {
		return nil, s.failure
	}
	if s.repo.Root != "" {
		return s.ofWorktree(s.repo.Root)
	}
	base, err := s.Base()
	if err != nil {
		return nil, err
	}
	return s.alone(s.At(base.ID))
}

// ofWorktree is the view from a worktree's files. One that has no plan, or that is a run's, borrows another's.
func (s *Source) ofWorktree(dir string) (*View, error) {
	return once.Get(&s.read, viewKey{dir}, func() (*View, error) {
		w, err := s.worktreeAt(dir)
		if err != nil {
			return nil, err
		}
		run, inRun := binding.OfWorktree(w.GitDir)
		if home := run.PlanDir(dir); home != dir {
			return s.borrow(home)
		}
		own, err := s.inWorktree(w)
		if err != nil {
			return nil, err
		}
		main := s.mainWorktree().Path
		isLinked := main != "" && main != dir
		if len(own.Sources) == 0 && isLinked && !inRun {
			return s.borrow(main)
		}
		view := s.newView(own, w.Head, s.findBase())
		view.home = w
		view.borrowed = inRun
		return view.merged(), nil
	})
}

func (s *Source) borrow(dir string) (*View, error) {
	view, err := s.ofWorktree(dir)
	if err != nil {
		return nil, err
	}
	borrowed := *view
	borrowed.borrowed = true
	return &borrowed, nil
}

// ofProposal is the view from a lane as it is being judged: its index, or an edit that is not made yet.
func (s *Source) ofProposal(lane *gitops.Lane) (*View, error) {
	if _, inRun := binding.OfWorktree(lane.Worktree.GitDir); inRun {
		return s.ofWorktree(lane.Worktree.Path)
	}
	written, err := s.load(s.inTree(s.repo.FilesOf(lane)), lane.Head)
	if err != nil {
		return nil, err
	}
	own := s.recognised(written, lane.Head)
	if lane.OnBase() {
		return s.alone(own, nil)
	}
	return s.newView(own, lane.Head, s.findBase()).merged(), nil
}

// ofCommits is the view from a lane's last commit and from its base's, whatever is checked out.
func (s *Source) ofCommits(lane *gitops.Lane) (*View, error) {
	own, err := s.At(lane.Head)
	if err != nil || lane.Base.ID == "" || s.holdSamePlan(lane.Head, lane.Base.ID) {
		return s.alone(own, err)
	}
	base := tip{lane.Base.Name, lane.Base.ID}
	view := s.newView(own, lane.Head, baseCopies{tips: []tip{base}})
	return view.mergedWith(s.atTip(base)), nil
}

// ofUntrusted is a commit's plan, with the files that a pull request adds to it.
// An edit could widen the very item that the pull request is held to.
func (s *Source) ofUntrusted(lane *gitops.Lane, base gitops.OID) (*View, error) {
	added := slices.DeleteFunc(slices.Clone(lane.SinceFork()), func(change gitops.Change) bool {
		if !formats.IsPlanFile(change.Path) {
			return true
		}
		inBase, err := s.repo.FilesAt(base).Blob(change.Path)
		return inBase.Exists() || err != nil
	})
	if len(added) == 0 {
		return s.alone(s.At(base))
	}
	written, err := s.ReadFrom(s.repo.FilesAt(base).With(added))
	return s.alone(s.recognised(written, base), err)
}
