package workflow

import (
	"errors"
	"fmt"
	"slices"

	"gitgm/gates"
	"gitgm/gitops"
	"gitgm/prd"
)

// fetchGroundwork fetches when another clone finished something that the item waits for.
// If that fails, the start says what the lane lacks.
func fetchGroundwork(p *gates.Project, plan *prd.Plan, item prd.Item) {
	if _, unfetched, _ := p.Groundwork(plan, item); unfetched {
		if remote, err := p.SyncRemote(""); err == nil {
			_ = p.Repo().FetchBranches(gitops.Peer{Remote: remote, Unattended: true})
		}
	}
}

// claimInNewLane makes a lane that holds the base and all that the item waits for, and gives it the claim.
func (s *Started) claimInNewLane(p *gates.Project, item prd.Item, claims []gates.Claim) error {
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
		err = s.record(p, item, claims, by)
	}
	if !s.OK {
		s.discard(p, s.lane)
	} else if !slices.Contains(s.Notices, conflictNotice) {
		s.noteMissingWork(p)
	}
	return err
}

// startingPoints returns the fewest commits that together hold the base and the groundwork.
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
	for _, work := range s.BuildsOn {
		points = append(points, work.Commit)
	}
	return repo.Independent(points...)
}

const conflictNotice = "the work that it waits for does not merge cleanly: resolve the conflict in the worktree, and commit"

func (s *Started) mergeAll(p *gates.Project, commits []gitops.OID) error {
	for i, commit := range commits {
		work := s.BuildsOn[slices.IndexFunc(s.BuildsOn, func(work gates.Unlanded) bool { return work.Commit == commit })]
		conflicted, err := p.Repo().MergeInto(s.lane, commit, fmt.Sprintf("Merge %s, which %s waits for", work.Item, s.Item))
		if err != nil {
			return err
		}
		if conflicted {
			s.Notices = append(s.Notices, conflictNotice)
			for _, left := range commits[i+1:] {
				s.Notices = append(s.Notices, "after that: git merge "+left.Short())
			}
			return nil
		}
		if s.lane.Head, err = p.Repo().ResolveCommit(s.lane.Ref); err != nil {
			return err
		}
	}
	return nil
}

// noteMissingWork says which of the groundwork the lane does not hold.
func (s *Started) noteMissingWork(p *gates.Project) {
	for _, work := range s.BuildsOn {
		lacks := fmt.Sprintf("this lane lacks %s, which was finished in %s", work.Item, work.Lane)
		if work.Commit == "" {
			s.Notices = append(s.Notices, lacks+" in another clone: fetch that branch, and merge it")
		} else if holds, _ := p.Repo().IsAncestor(work.Commit, s.lane.Head); !holds {
			s.Notices = append(s.Notices, lacks+"; to build on it: git merge "+work.Commit.Short())
		}
	}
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
