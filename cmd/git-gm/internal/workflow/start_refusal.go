package workflow

import (
	"fmt"
	"slices"

	"gitgm/gates"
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

func claimOn(claims []gates.Claim, item string) (gates.Claim, bool) {
	if i := slices.IndexFunc(claims, func(claim gates.Claim) bool { return claim.Item == item }); i >= 0 {
		return claims[i], true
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

func whyNot(p *gates.Project, plan *prd.Plan, item prd.Item, claims []gates.Claim, opts StartOptions) Refusal {
	terms := opts.terms(p)
	var refusal Refusal
	switch claim, claimed := claimOn(claims, item.ID); {
	case item.Done():
		refusal = Refusal{Reason: Done, Message: item.ID + " is done"}
	case claimed && claim.Lapsed == "":
		refusal = heldBy(claim)
		if here, _ := p.CurrentLane(); here != nil && here == claim.Holder {
			refusal.Message += ", which is this lane"
			refusal.Next = step.Say("go on with it, and then").Run(step.GM("finish", item.ID))
		}
	case len(plan.Waiting(item.ID)) > 0:
		refusal = Refusal{Reason: Blocked, Message: fmt.Sprintf("%s is blocked: it waits for %s", item.ID, gates.Some(plan.Waiting(item.ID)))}
	default:
		refusal = crowding(plan, item, terms, func(other prd.Item) bool {
			_, claimed := claimOn(claims, other.ID)
			return claimed || !opts.ClaimedOnly
		})
	}
	if refusal.Reason != "" {
		refusal.Ready = ready(plan, terms)
	}
	return refusal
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
		return Refusal{Reason: WaveFull, Message: fmt.Sprintf("the wave is full: wave-size is %d, and in progress: %s", terms.Size, gates.Some(running))}
	}
	return Refusal{}
}
