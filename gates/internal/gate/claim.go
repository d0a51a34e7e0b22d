package gate

import (
	"slices"
	"time"

	"gitgm/gates/ledger"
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

// SinceFinish leaves out the changes that stand as they did when the lane last
// finished an item. The rest belong to the item that it works on now.
func (s *Scene) SinceFinish(lane *gitops.Lane, changes []gitops.Change) []gitops.Change {
	// Without the ledger or the commit, every change counts.
	last := s.lastFinish(lane)
	if last == "" {
		return changes
	}
	return slices.DeleteFunc(slices.Clone(changes), func(change gitops.Change) bool {
		then, err := s.Repo.BlobAt(last, change.Path)
		return err == nil && then == change.New
	})
}

// lastFinish returns the commit of the lane's latest finish that was not undone.
func (s *Scene) lastFinish(lane *gitops.Lane) gitops.OID {
	own, _ := ledger.Of[ledger.Finish](s.Ledger, lane)
	for _, finish := range slices.Backward(own) {
		standing, _ := s.Ledger.Finishes(finish.Body.Item)
		if slices.ContainsFunc(standing[finish.Body.Item], func(h ledger.Hold) bool { return h.ID == finish.ID }) {
			return finish.Body.Commit
		}
	}
	return ""
}
