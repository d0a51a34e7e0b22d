package workflow

import (
	"fmt"

	"gitgm/gates/claims"
	"gitgm/gates/step"
)

// Reason is why an item cannot be started, released or removed.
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
	// Awaited means that other items have yet to get the item's finished work.
	Awaited Reason = "awaited"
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

func claimedBy(claim claims.Claim) Refusal {
	return Refusal{Reason: Claimed, Holder: claim.LaneName(), Message: fmt.Sprintf("%s is claimed by %s", claim.Item, claim.LaneName())}
}
