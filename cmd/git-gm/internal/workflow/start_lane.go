package workflow

import (
	"errors"
	"fmt"
	"slices"

	"gitgm/gates"
	"gitgm/gates/claims"
	"gitgm/gitops"
	"gitgm/gitops/checkout"
	"gitgm/prd"
)

// claimInNewLane makes a lane that holds the base and all that the item starts from, and gives it the claim.
func (s *Started) claimInNewLane(p *gates.Project, item prd.Item, opts StartOptions) error {
	points, err := s.startingPoints(p, item)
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
	s.madeLane = true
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
	local, err := repo.ResolveCommit(gitops.LocalPrefix + base.Branch)
	if err != nil {
		return base.ID, nil //nolint:nilerr // this clone has no such branch
	}
	isAhead, _ := repo.IsAncestor(base.ID, local) // in doubt the base counts
	if isAhead {
		return local, nil
	}
	return base.ID, nil
}

// startingPoints returns the fewest commits that together hold the base and the work that the item builds on. The first holds the base.
func (s *Started) startingPoints(p *gates.Project, item prd.Item) ([]gitops.OID, error) {
	repo := p.Repo()
	start, err := newLaneBase(p)
	if err != nil {
		return nil, err
	}
	if start == "" {
		return nil, errors.New("a new worktree needs a commit to start from: make the first, or start here without --worktree")
	}
	points := []gitops.OID{start}
	withPlan, err := s.planBranchPoint(p, item, start)
	if err != nil {
		return nil, err
	}
	if withPlan != "" {
		points = append(points, withPlan)
		s.withPlan = claims.Unlanded{Lane: s.lane.Name, Commit: withPlan}
		s.Notices = append(s.Notices, fmt.Sprintf("it builds on %s, which has the plan", s.lane.Name))
	}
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
		hasBase, _ := repo.IsAncestor(start, point) // in doubt the order stays, and all are merged anyway
		return hasBase
	})
	first = max(first, 0)
	return slices.Concat(points[first:first+1], points[:first], points[first+1:]), nil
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
