package workflow

import (
	"errors"
	"fmt"
	"slices"

	"gitgm/gates"
	"gitgm/gates/claims"
	"gitgm/gates/phrase"
	"gitgm/gates/step"
	"gitgm/gitops"
	"gitgm/gitops/checkout"
	"gitgm/gitops/merge"
	"gitgm/prd"
)

// claimInNewLane makes a lane that holds the base and all that the item starts from, and gives it the claim.
func (s *Started) claimInNewLane(p *gates.Project, item prd.Item, opts StartOptions) error {
	points, err := s.startingPoints(p)
	if err != nil {
		return err
	}
	var by string
	if s.lane != nil { // in a bare repository there is none
		if err := p.Ledger().Identify(s.lane); err != nil {
			return err
		}
		by = s.lane.ID
	}
	s.lane, err = checkout.AddLane(p.Repo(), LaneBranchPrefix, item.ID, points[0])
	if err != nil {
		return err
	}
	s.isNew = true
	err = s.mergeAll(p, points[1:], opts)
	if err == nil && s.Reason == "" {
		s.since = s.lane.Head
		err = s.record(p, item, by)
	}
	if !s.OK {
		s.discard(p, s.lane)
	}
	return err
}

// firstCommit is the commit that work on the item would begin at, before anything is merged into it.
func (s *Started) firstCommit(p *gates.Project, opts StartOptions) (gitops.OID, error) {
	if opts.Worktree {
		return newLaneBase(p)
	}
	return s.lane.Head, nil
}

// newLaneBase is the base's commit, or its local branch's if that is ahead: the plan itself may not be pushed yet.
func newLaneBase(p *gates.Project) (gitops.OID, error) {
	repo := p.Repo()
	base, err := repo.FindBase(p.Config().Base)
	if err != nil || base.ID == "" {
		return "", err
	}
	if local, err := repo.ResolveCommit("refs/heads/" + base.Branch); err == nil {
		if ahead, _ := repo.IsAncestor(base.ID, local); ahead {
			return local, nil
		}
	}
	return base.ID, nil
}

// startingPoints returns the fewest commits that together hold the base and the work that the item builds on. The first holds the base.
func (s *Started) startingPoints(p *gates.Project) ([]gitops.OID, error) {
	repo := p.Repo()
	start, err := newLaneBase(p)
	if err != nil {
		return nil, err
	}
	if start == "" {
		return nil, errors.New("a new worktree needs a commit to start from: make the first, or start here without --worktree")
	}
	points := []gitops.OID{start}
	// The base's own branch may have squashed some of it already.
	lacking, err := p.Claims().Tracker().Lacking(start, s.unlanded)
	if err != nil {
		return nil, err
	}
	for _, need := range lacking {
		points = append(points, need.Commit)
	}
	points, err = repo.Independent(points...)
	if err != nil {
		return nil, err
	}
	first := slices.IndexFunc(points, func(point gitops.OID) bool {
		holds, _ := repo.IsAncestor(start, point)
		return holds
	})
	first = max(first, 0)
	return slices.Concat(points[first:first+1], points[:first], points[first+1:]), nil
}

// mergeAll merges commits into the new lane. It stops at a conflict, and so keeps those that conflict for the last.
func (s *Started) mergeAll(p *gates.Project, commits []gitops.OID, opts StartOptions) error {
	var conflicting []gitops.OID
	for _, commit := range commits {
		if err := s.mergeSquashedBelow(p, commit); err != nil {
			return err
		}
		if !mergesCleanly(p, s.lane, commit) {
			conflicting = append(conflicting, commit)
		} else if _, err := s.merge(p, commit); err != nil {
			return err
		}
	}
	for i, commit := range conflicting {
		if !opts.KeepConflict {
			refusal, err := s.conflictWith(p, commit, opts)
			if refusal.Reason != "" || err != nil {
				s.Refusal = refusal
				return err
			}
		}
		conflicted, err := s.merge(p, commit)
		if err != nil {
			return err
		}
		if conflicted {
			s.Notices = append(s.Notices, "the work that it builds on does not merge cleanly: resolve the conflict in the worktree, and commit")
			for _, left := range conflicting[i+1:] {
				s.Notices = append(s.Notices, step.Say("after that").Run(step.Git("merge", left.Short())).String())
			}
			return nil
		}
	}
	return nil
}

// mergeSquashedBelow tells git which commits below one the lane has as a squash, so that merging it brings only the rest.
func (s *Started) mergeSquashedBelow(p *gates.Project, commit gitops.OID) error {
	repo := p.Repo()
	for {
		prelude, err := p.Claims().Tracker().NextPrelude(s.lane.Head, commit, s.states)
		if err != nil || prelude.Commit == "" {
			return err
		}
		if prelude.Superseded {
			err = merge.MarkMerged(repo, s.lane.Worktree, prelude.Commit, fmt.Sprintf("Keep the later version of the work in %s", prelude.Commit.Short()))
		} else if mergesCleanly(p, s.lane, prelude.Commit) {
			message := fmt.Sprintf("Merge %s, which %s builds on", prelude.Commit.Short(), s.Item)
			_, err = merge.IntoWorktree(repo, merge.WorktreeRequest{Worktree: s.lane.Worktree, Theirs: prelude.Commit, Message: message})
		} else {
			return nil
		}
		if err != nil {
			return err
		}
		s.lane.Head, err = repo.ResolveCommit(s.lane.Ref)
		if err != nil {
			return err
		}
	}
}

// conflictWith refuses if a commit does not merge into the new lane.
func (s *Started) conflictWith(p *gates.Project, commit gitops.OID, opts StartOptions) (Refusal, error) {
	result, err := merge.Merge(p.Repo(), merge.Request{Ours: s.lane.Head, Theirs: commit, Store: merge.Repository})
	paths := merge.Unmerged(result.Conflicts...)
	if len(paths) == 0 {
		return Refusal{}, err
	}
	work := s.workIn(commit)
	other := "the base"
	if len(s.BuildsOn) > 1 {
		other = "the base or other finished work"
	}
	opts.KeepConflict = true
	return Refusal{
		Reason:  Conflict,
		Holder:  work.Lane,
		Message: fmt.Sprintf("%s starts from %s, which is finished in %s, and conflicts with %s in %s", s.Item, work.Item, work.Lane, other, phrase.Some(paths)),
		Next:    step.Say("have that resolved in %s, and start again; or to resolve it in the new worktree", work.Lane).Run(opts.Command()),
	}, nil
}

func (s *Started) workIn(commit gitops.OID) claims.Unlanded {
	return s.BuildsOn[slices.IndexFunc(s.BuildsOn, func(work claims.Unlanded) bool { return work.Commit == commit })]
}

func mergesCleanly(p *gates.Project, lane *gitops.Lane, commit gitops.OID) bool {
	result, err := merge.Merge(p.Repo(), merge.Request{Ours: lane.Head, Theirs: commit, Store: merge.Repository})
	return err == nil && result.Clean()
}

func (s *Started) merge(p *gates.Project, commit gitops.OID) (conflicted bool, err error) {
	message := fmt.Sprintf("Merge %s, which %s builds on", s.workIn(commit).Item, s.Item)
	result, err := merge.IntoWorktree(p.Repo(), merge.WorktreeRequest{Worktree: s.lane.Worktree, Theirs: commit, Message: message})
	if err != nil {
		return false, err
	}
	s.lane.Head, err = p.Repo().ResolveCommit(s.lane.Ref)
	return result.HalfDone, err
}

// discard removes a lane that was made for a claim which did not come about.
func (s *Started) discard(p *gates.Project, lane *gitops.Lane) {
	err := CheckRemovable(p.Repo(), lane.Worktree)
	if err == nil {
		err = checkout.RemoveLane(p.Repo(), lane)
	}
	if err != nil {
		s.Notices = append(s.Notices, fmt.Sprintf("the new worktree %s is left behind: %v", lane.Worktree.Path, err))
	}
}
