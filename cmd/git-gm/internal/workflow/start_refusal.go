package workflow

import (
	"fmt"
	"slices"

	"gitgm/gates"
	"gitgm/gates/claims"
	"gitgm/gates/phrase"
	"gitgm/gates/plansource"
	"gitgm/gates/step"
	"gitgm/prd"
)

// Reason is why an item cannot be started or released.
type Reason string

// The reasons.
const (
	Done      Reason = "done"
	Claimed   Reason = "claimed"
	Unclaimed Reason = "unclaimed"
	Blocked   Reason = "blocked"
	Dependent Reason = "dependent"
	WaveFull  Reason = "wave-size"
	Held      Reason = "held"
	// Behind means that the lane lacks work which the item starts from, and Unreachable that this clone does.
	Behind      Reason = "behind"
	Unreachable Reason = "unreachable"
	// Conflict means that the work which the item starts from does not merge.
	Conflict Reason = "conflict"
)

// Refusal says why not, and what to do instead. The zero value refuses nothing.
type Refusal struct {
	Reason  Reason `json:"reason"`
	Message string `json:"message"`
	// Holder is the lane that has the item.
	Holder string `json:"holder"`
	// Ready holds the items that can start now, best first.
	Ready []string `json:"ready"`
	// Next is a way on that Ready does not show.
	Next step.Step `json:"next"`
}

func claimOn(standing []gates.Claim, item string) (gates.Claim, bool) {
	if i := slices.IndexFunc(standing, func(claim gates.Claim) bool { return claim.Item == item }); i >= 0 {
		return standing[i], true
	}
	return gates.Claim{}, false
}

func heldBy(claim gates.Claim) Refusal {
	return Refusal{Reason: Claimed, Holder: claim.LaneName(), Message: fmt.Sprintf("%s is claimed by %s", claim.Item, claim.LaneName())}
}

func ready(plan *prd.Plan, opts prd.WaveOptions) []string {
	var ids []string
	for _, item := range plan.Next(opts) {
		ids = append(ids, item.ID)
	}
	return ids
}

func (o StartOptions) terms(p *gates.Project) prd.WaveOptions {
	terms := p.WaveOptions()
	terms.AssumeIndependent = o.AssumeIndependent
	return terms
}

// whyNot holds an item against its own state, what it waits for, and the work in progress.
func (s *Started) whyNot(p *gates.Project, plan *prd.Plan, item prd.Item, opts StartOptions) Refusal {
	it := s.states[item.ID]
	claim, claimed := claimOn(s.judgedBy, item.ID)
	switch {
	case it.Cause == claims.Elsewhere:
		refusal := outOfReach(p, claims.Need{Item: it})
		refusal.Reason = Done
		refusal.Message = fmt.Sprintf("%s is done: it was finished in %s, though %s", it.ID, it.Lane, it.Why())
		return refusal
	case item.Done():
		return Refusal{Reason: Done, Message: item.ID + " is done"}
	case claimed && claim.Lapsed == "":
		refusal := heldBy(claim)
		if s.lane != nil && s.lane == claim.Holder {
			refusal.Message += ", which is this lane"
			refusal.Next = step.Say("go on with it, and then").Run(step.GM("finish", item.ID))
		}
		return refusal
	case it.State == claims.Held && (!opts.Attended || item.Held.Reason != prd.NeedsPerson):
		return Refusal{Reason: Held, Message: fmt.Sprintf("%s is held: it is %s", it.ID, it.Why()), Next: plansource.LiftHold(plan, item)}
	case len(plan.Waiting(item.ID)) > 0:
		return s.blocked(plan.Waiting(item.ID))
	}
	return crowding(plan, item, opts.terms(p), func(other prd.Item) bool {
		_, claimed := claimOn(s.judgedBy, other.ID)
		return claimed || !opts.ClaimedOnly
	})
}

func (s *Started) blocked(waiting []string) Refusal {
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

// crowding holds an item against those in progress.
func crowding(plan *prd.Plan, item prd.Item, terms prd.WaveOptions, counts func(prd.Item) bool) Refusal {
	var running []string
	for _, other := range plan.Items {
		if other.Status != prd.InProgress || other.ID == item.ID || !counts(other) {
			continue
		}
		running = append(running, other.ID)
		conflict, found := plan.Conflict(item.ID, other.ID, terms)
		if !found || conflict.Reason == prd.Waits {
			continue
		}
		refusal := Refusal{Reason: Dependent, Message: fmt.Sprintf("%s is not independent of %s, which is in progress: %s", item.ID, other.ID, conflict)}
		if conflict.Reason == prd.NoFiles {
			refusal.Next = step.Join(step.Say("declare the files of %s with ", conflict.Item), step.GM("plan", "edit", "--files")).
				Or(step.GM("start", item.ID, "--assume-independent"))
		}
		return refusal
	}
	if len(running) >= terms.Size {
		return Refusal{Reason: WaveFull, Message: fmt.Sprintf("the wave is full: wave-size is %d, and in progress: %s", terms.Size, phrase.Some(running))}
	}
	return Refusal{}
}
