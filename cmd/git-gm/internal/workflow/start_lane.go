package workflow

import (
	"errors"
	"fmt"
	"slices"

	"gitgm/gates"
	"gitgm/gates/claims"
	"gitgm/gates/step"
	"gitgm/gitops"
	"gitgm/prd"
)

// claimInNewLane makes a lane that holds the base and all that the item starts from, and gives it the claim.
func (s *Started) claimInNewLane(p *gates.Project, item prd.Item) error {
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
	if s.lane, err = p.Repo().AddLane(LaneBranchPrefix, item.ID, points[0]); err != nil {
		return err
	}
	s.isNew = true
	if err = s.mergeAll(p, points[1:]); err == nil {
		s.since = s.lane.Head
		err = s.record(p, item, by)
	}
	if !s.OK {
		s.discard(p, s.lane)
	}
	return err
}

// startingPoints returns the fewest commits that together hold the base and the work that the item builds on. The first holds the base.
func (s *Started) startingPoints(p *gates.Project) ([]gitops.OID, error) {
	repo := p.Repo()
	base, err := repo.FindBase(p.Config().Base)
	if err != nil {
		return nil, err
	}
	if base.ID == "" {
		return nil, errors.New("a new worktree needs a commit to start from: make the first, or start here without --worktree")
	}
	points := []gitops.OID{base.ID}
	// The plan itself may be in commits that the base branch has not pushed yet.
	if local, err := repo.ResolveCommit("refs/heads/" + base.Branch); err == nil {
		if ahead, _ := repo.IsAncestor(base.ID, local); ahead {
			points[0] = local
		}
	}
	start := points[0]
	for _, work := range s.BuildsOn {
		points = append(points, work.Commit)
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
func (s *Started) mergeAll(p *gates.Project, commits []gitops.OID) error {
	var conflicting []gitops.OID
	for _, commit := range commits {
		if err := s.supersede(p, commit); err != nil {
			return err
		}
		_, conflicts, err := p.Repo().MergeTree(s.lane.Head, commit)
		if err != nil {
			return err
		}
		if len(conflicts) > 0 {
			conflicting = append(conflicting, commit)
		} else if _, err := s.merge(p, commit); err != nil {
			return err
		}
	}
	for i, commit := range conflicting {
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

// supersede tells git which commits below one have landed as a squash, so that merging it brings only the rest.
func (s *Started) supersede(p *gates.Project, commit gitops.OID) error {
	landed, err := p.Tracker().Superseded(s.lane.Head, commit, s.states)
	if err != nil {
		return err
	}
	for _, old := range landed {
		message := fmt.Sprintf("Keep the base's version of %s, which has landed", old.Short())
		if err := p.Repo().MergeKeepingOurs(s.lane, old, message); err != nil {
			return err
		}
		s.lane.Head, err = p.Repo().ResolveCommit(s.lane.Ref)
		if err != nil {
			return err
		}
	}
	return nil
}

func (s *Started) merge(p *gates.Project, commit gitops.OID) (conflicted bool, err error) {
	work := s.BuildsOn[slices.IndexFunc(s.BuildsOn, func(work claims.Unlanded) bool { return work.Commit == commit })]
	conflicted, err = p.Repo().MergeInto(s.lane, commit, fmt.Sprintf("Merge %s, which %s builds on", work.Item, s.Item))
	if err != nil {
		return false, err
	}
	s.lane.Head, err = p.Repo().ResolveCommit(s.lane.Ref)
	return conflicted, err
}

// discard removes a lane that was made for a claim which did not come about.
func (s *Started) discard(p *gates.Project, lane *gitops.Lane) {
	err := CheckRemovable(p.Repo(), lane.Worktree)
	if err == nil {
		err = p.Repo().RemoveLane(lane)
	}
	if err != nil {
		s.Notices = append(s.Notices, fmt.Sprintf("the new worktree %s is left behind: %v", lane.Worktree.Path, err))
	}
}
