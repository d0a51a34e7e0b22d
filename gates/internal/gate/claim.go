package gate

import (
	"time"

	"gitgm/gitops"
)

// Claim is a lane's hold on items of the plan.
type Claim struct {
	// Item and Time are those of its earliest claim.
	Item string
	Time time.Time
	// Items holds them all, since agents that share a worktree share a lane.
	Items []string
}

// RivalClaim is another lane's claim on one item.
type RivalClaim struct {
	Item string
	Time time.Time
	Lane string
	// Holder is nil when this clone cannot see the lane.
	Holder *gitops.Lane
}

// AgainstClaim is Against for a lane that may be known only by its claim.
func (s *Subject) AgainstClaim(rival RivalClaim, paths ...string) Standing {
	if rival.Holder != nil {
		return s.Against(rival.Holder, paths...)
	}
	mine, _ := s.ClaimOf(s.Lane)
	return Standing{Rank: s.rank(&gitops.Lane{Name: rival.Lane}, mine.Time, rival.Time), Bare: s.IsBare(s.Lane)}
}
