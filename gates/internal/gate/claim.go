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
	finishes, _ := s.Ledger.Finishes()
	if len(finishes) == 0 {
		return changes
	}
	id, _ := s.Ledger.LaneID(lane)
	var last ledger.Hold
	for _, ofItem := range finishes {
		for _, finish := range ofItem {
			if id != "" && finish.LaneID == id && finish.Time.After(last.Time) {
				last = finish
			}
		}
	}
	if last.Commit == "" {
		return changes
	}
	return slices.DeleteFunc(slices.Clone(changes), func(change gitops.Change) bool {
		then, err := s.Repo.BlobAt(last.Commit, change.Path)
		return err == nil && then == change.New
	})
}
