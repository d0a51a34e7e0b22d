package runner

import (
	"fmt"
	"slices"

	"gitgm/gates"
	"gitgm/gates/claims"
	"gitgm/gates/phrase"
	"gitgm/gitops"
	"gitgm/gitops/lane"
	"gitgm/prd"
)

// planStatus is the plan, its claims and the run's lanes, as they were at one moment.
type planStatus struct {
	project     *gates.Project
	plan        *prd.Plan
	waveOptions prd.WaveOptions
	// claims holds the live claims, and lanes the lanes of runs into the same branch, by item.
	claims map[string]claims.Claim
	lanes  map[string]*gitops.Lane
	// inProgress holds the items that any lane is at work on.
	inProgress []string
	// lock was taken before the rest was read. So the claims are current for as long as it is held.
	lock *claimsLock
}

// claimsLock is the lock that keeps all other starts in this clone waiting.
type claimsLock struct{ unlock func() }

func (l *claimsLock) isTaken() bool { return l.unlock != nil }

// release must come before any step that takes the lock itself. It may be called again.
func (l *claimsLock) release() {
	if l.isTaken() {
		l.unlock()
		l.unlock = nil
	}
}

func (s *scheduler) loadStatus(p *gates.Project, lock *claimsLock) (*planStatus, error) {
	plan, err := p.Plan()
	if err != nil {
		return nil, err
	}
	allClaims, err := p.Claims().All()
	if err != nil {
		return nil, err
	}
	lanes, err := lane.OfRun(p.Repo(), s.run.opts.Into)
	if err != nil {
		return nil, err
	}
	status := &planStatus{project: p, plan: plan, waveOptions: p.Config().WaveOptions(), claims: map[string]claims.Claim{}, lanes: s.run.byItem(lanes), lock: lock}
	status.waveOptions.AssumeIndependent = s.run.opts.AssumeIndependent
	for _, claim := range allClaims {
		if claim.Lapsed == "" {
			status.claims[claim.Item] = claim
		}
	}
	for _, item := range plan.Items {
		_, claimed := status.claims[item.ID]
		if !item.Done() && (claimed || s.active[item.ID] != nil) {
			status.inProgress = append(status.inProgress, item.ID)
		}
	}
	return status, nil
}

func (s *planStatus) markInProgress(id string) {
	if !slices.Contains(s.inProgress, id) {
		s.inProgress = append(s.inProgress, id)
	}
}

// obstacleTo says which work in progress keeps an item from starting, or returns "".
func (s *planStatus) obstacleTo(id string) string {
	if slices.Contains(s.inProgress, id) {
		return ""
	}
	for _, other := range s.inProgress {
		if conflict, found := s.plan.Conflict(id, other, s.waveOptions); found {
			return fmt.Sprintf("%s is in progress, and %s", other, conflict)
		}
	}
	if len(s.inProgress) >= s.waveOptions.Size {
		return "the wave is full with " + phrase.Some(s.inProgress)
	}
	return ""
}
