package gates

import (
	"gitgm/gates/internal/gate"
	"gitgm/gitops"
)

// GoesFirst reports whether a lane comes before another in the order that every rule uses.
func (p *Project) GoesFirst(lane, other *gitops.Lane) bool {
	return p.LaneSubject(lane, nil).Against(other).Rank == gate.First
}

// HoldsClaim reports whether a lane has started an item, and not yet finished or released it.
func (p *Project) HoldsClaim(lane *gitops.Lane) bool {
	_, claimed := p.inputs.ClaimOf(lane)
	return claimed
}
