package workflow

import (
	"fmt"

	"gitgm/gates"
	"gitgm/gates/claims"
	"gitgm/gates/phrase"
	"gitgm/gates/plansource"
	"gitgm/gates/step"
	"gitgm/prd"
)

// readyItems lists the items that can start now, best first.
func readyItems(plan *prd.Plan, opts prd.WaveOptions) []string {
	var ids []string
	for _, item := range plan.Next(opts) {
		ids = append(ids, item.ID)
	}
	return ids
}

func (o StartOptions) waveOptions(p *gates.Project) prd.WaveOptions {
	waves := p.Config().WaveOptions()
	waves.AssumeIndependent = o.AssumeIndependent
	return waves
}

// refuseNotReady refuses an item for its own state, for what it waits for, or for the work in progress.
func (s *Started) refuseNotReady(p *gates.Project, plan *prd.Plan, item prd.Item, opts StartOptions) Refusal {
	it := s.states[item.ID]
	claim, claimed := claimOn(s.earlierClaims, item.ID)
	switch {
	case it.Cause == claims.Elsewhere:
		refusal := refuseOutOfReach(p, claims.Need{Item: it})
		refusal.Reason = Done
		refusal.Message = fmt.Sprintf("%s is done: it was finished in %s, though %s", it.ID, it.Lane, it.Why())
		return refusal
	case item.Done():
		return Refusal{Reason: Done, Message: item.ID + " is done"}
	case claimed && claim.Lapsed == "":
		refusal := claimedBy(claim)
		if s.lane != nil && s.lane == claim.Holder {
			refusal.Message += ", which is this lane"
			refusal.Next = step.Say("go on with it, and then").Run(step.GM("finish", item.ID))
		}
		return refusal
	case it.State == claims.Held && (!opts.Attended || item.Held.Reason != prd.NeedsPerson):
		return Refusal{Reason: Held, Message: fmt.Sprintf("%s is held: it is %s", it.ID, it.Why()), Next: plansource.LiftHold(plan, item)}
	case len(plan.Waiting(item.ID)) > 0:
		return s.refuseBlocked(plan.Waiting(item.ID))
	}
	work := findInProgress(plan, item, opts.waveOptions(p), func(other prd.Item) bool {
		_, claimed := claimOn(s.earlierClaims, other.ID)
		return claimed || !opts.ClaimedOnly
	})
	if opts.ForceWhy == "" {
		return work.refusal()
	}
	s.Override = work.override(opts.ForceWhy)
	return Refusal{}
}

func (s *Started) refuseBlocked(waiting []string) Refusal {
	message := fmt.Sprintf("%s is blocked: it waits for %s", s.Item, phrase.Some(waiting))
	for _, id := range waiting {
		switch it := s.states[id]; it.State {
		case claims.Lost:
			message += fmt.Sprintf("; %s is open again: %s", id, it.Why())
		case claims.Held:
			message += fmt.Sprintf("; %s is %s", id, it.Why())
		}
	}
	return Refusal{Reason: Blocked, Message: message}
}

// judge says why the item cannot start, if anything does.
func (s *Started) judge(p *gates.Project, plan *prd.Plan, item prd.Item, opts StartOptions) (Refusal, error) {
	if refusal := s.refuseNotReady(p, plan, item, opts); refusal.Reason != "" {
		return refusal, nil
	}
	// A lane that takes its own work up again was judged when it began.
	if opts.Since != "" {
		return Refusal{}, nil
	}
	needs := s.states.Needs(plan, item, opts.waveOptions(p))
	if refusal := s.noteNeeds(p, needs); refusal.Reason != "" {
		return refusal, nil
	}
	refusal, err := s.refuseReverted(p, needs, opts)
	if refusal.Reason != "" || err != nil || opts.Worktree {
		return refusal, err
	}
	if revert := s.states[item.ID].Revert(); revert != "" {
		hasRevert, err := p.Repo().IsAncestor(revert, s.lane.Head)
		if !hasRevert {
			return refuseBeforeRevert(s.lane, revert, opts), err
		}
	}
	return refuseBehind(p, s.lane, needs, opts)
}
