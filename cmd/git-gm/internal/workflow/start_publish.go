package workflow

import (
	"context"
	"slices"

	"gitgm/gates"
	"gitgm/gates/claims"
	"gitgm/gates/ledger"
	"gitgm/gates/ledgersync"
	"gitgm/gitops/laneid"
	"gitgm/prd"
)

// publish makes the claim final, or learns that another clone was first.
func (s *Started) publish(ctx context.Context, where gates.Options, opts StartOptions) error {
	var synced bool
	var notices []string
	err := WithProject(ctx, where, func(p *gates.Project) error {
		synced, notices = ledgersync.Auto(p)
		return nil
	})
	if err != nil {
		return err
	}
	var refusal Refusal
	err = WithProject(ctx, where, func(p *gates.Project) (err error) {
		refusal, err = s.checkPublished(p, opts)
		return err
	})
	if err != nil {
		return err
	}
	if refusal.Reason == "" {
		s.Provisional = !synced
		s.Notices = append(s.Notices, notices...)
		return nil
	}
	return WithProject(ctx, where, func(p *gates.Project) error { return s.undo(p, refusal, opts) })
}

// undo turns a start that another clone beat into a refusal, and removes the lane that was made for it.
func (s *Started) undo(p *gates.Project, refusal Refusal, opts StartOptions) error {
	lane := s.lane
	madeLane := s.madeLane
	*s = Started{Item: s.Item, Refusal: refusal}
	s.offerForce(opts)
	if _, plan, err := findItem(p, s.Item); err == nil {
		s.Ready = readyItems(plan, p.Config().WaveOptions())
	}
	if madeLane {
		s.discard(p, lane)
	}
	return updateIDTransfer(p, lane)
}

// checkPublished says why a published claim cannot stand, and ends it if the sync has not.
// What the sync brought was pushed first, so of two starts that exclude each other only the later sees the other.
func (s *Started) checkPublished(p *gates.Project, opts StartOptions) (Refusal, error) {
	item, plan, err := findItem(p, s.Item)
	if err != nil {
		return Refusal{}, err
	}
	all, err := p.Claims().All()
	if err != nil {
		return Refusal{}, err
	}
	own, claimed := claimOn(all, s.Item)
	if !claimed {
		return Refusal{Reason: Done, Message: s.Item + " was just finished in another clone"}, nil
	}
	if own.ID != s.claim.ID {
		refusal := claimedBy(own)
		refusal.Message += ", in a clone that published its claim first"
		return refusal, nil
	}
	isKnown := func(c claims.Claim) bool {
		return slices.ContainsFunc(s.earlierClaims, func(old claims.Claim) bool { return old.ID == c.ID })
	}
	earlier := slices.DeleteFunc(all, func(c claims.Claim) bool {
		// This clone's later starts were checked against this one.
		isLater := !isKnown(c) && laneid.IsOwn(p.Repo(), c.LaneID)
		return isLater || c.ID == own.ID
	})
	if !slices.ContainsFunc(earlier, func(c claims.Claim) bool { return !isKnown(c) }) {
		return Refusal{}, nil
	}
	work := findInProgress(plan, item, opts.waveOptions(p), func(other prd.Item) bool {
		_, counts := claimOn(earlier, other.ID)
		return counts
	})
	refusal := work.refusal()
	if refusal.Reason == "" || opts.ForceWhy != "" && work.isCoveredBy(s.Override) {
		return Refusal{}, nil
	}
	refusal.Message += "; another clone published its claim first"
	if _, err := p.Ledger().Append(own.Holder, own.Release(ledger.Lost, "")); err != nil {
		return refusal, err
	}
	ledgersync.Auto(p) // if this fails, the next sync tells the others
	return refusal, nil
}
