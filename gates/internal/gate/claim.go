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
	return Standing{Rank: s.rank(&gitops.Lane{Name: rival.Lane}, s.claimedAt(s.Lane, paths), rival.Time), Bare: s.IsBare(s.Lane)}
}

// SinceFinish leaves out the changes that stand as they did when the lane last
// finished an item. The rest belong to the item that it works on now.
func (s *Inputs) SinceFinish(lane *gitops.Lane, changes []gitops.Change) []gitops.Change {
	// Without the ledger or the commit, every change counts.
	last := s.lastFinish(lane).Commit
	if last == "" {
		return changes
	}
	return slices.DeleteFunc(slices.Clone(changes), func(change gitops.Change) bool {
		then, err := s.Repo.FilesAt(last).Blob(change.Path)
		return err == nil && then == change.New
	})
}

// lastFinish returns the lane's latest finish that was not undone, or the zero Hold.
func (s *Inputs) lastFinish(lane *gitops.Lane) ledger.ItemEvent {
	if finishes := s.finishesIn(lane); len(finishes) > 0 {
		return finishes[len(finishes)-1]
	}
	return ledger.ItemEvent{}
}

// finishesIn returns the lane's finishes that were not undone, oldest first, as far back as its unmerged commits go, and at least the latest.
func (s *Inputs) finishesIn(lane *gitops.Lane) []ledger.ItemEvent {
	own, _ := ledger.Of[ledger.Finish](s.Ledger, lane)
	var finishes []ledger.ItemEvent
	for _, finish := range slices.Backward(own) {
		if len(finishes) > 0 && !finish.WasIn(lane) {
			break
		}
		standing, _ := s.Ledger.Finishes(finish.Body.Item)
		holds := standing[finish.Body.Item]
		if i := slices.IndexFunc(holds, func(h ledger.ItemEvent) bool { return h.ID == finish.ID }); i >= 0 {
			finishes = append(finishes, holds[i])
		}
	}
	slices.Reverse(finishes)
	return finishes
}

type unlandedKey struct {
	name string
	head gitops.OID
}

// unlandedIn returns the finishes whose work is in the lane and not in the base, oldest first.
func (s *Inputs) unlandedIn(lane *gitops.Lane) []ledger.ItemEvent {
	finishes, _ := Shared(s, unlandedKey{lane.Name, lane.Head}, func() ([]ledger.ItemEvent, error) {
		return slices.DeleteFunc(s.finishesIn(lane), func(finish ledger.ItemEvent) bool {
			isHere := finish.WasIn(lane) || slices.ContainsFunc(lane.Commits, func(c gitops.Commit) bool { return c.ID == finish.Commit })
			return !isHere || s.HasLanded(finish)
		}), nil
	})
	return finishes
}

// finishOn returns the first of those finishes that had changed one of these paths.
func (s *Inputs) finishOn(lane *gitops.Lane, paths []string) (ledger.ItemEvent, bool) {
	for _, finish := range s.unlandedIn(lane) {
		hadChanged := func(path string) bool {
			if finish.Work != nil && slices.Contains(finish.Work.Paths(), path) {
				return true
			}
			change, changed := lane.Change(path)
			then, err := s.Repo.FilesAt(finish.Commit).Blob(path)
			return changed && err == nil && then != change.Old
		}
		if slices.ContainsFunc(paths, hadChanged) {
			return finish, true
		}
	}
	return ledger.ItemEvent{}, false
}

// claimedAt is when a lane claimed the item that these paths belong to, or zero. Finished work keeps that place in line until it lands.
func (s *Inputs) claimedAt(lane *gitops.Lane, paths []string) time.Time {
	claim, _ := s.ClaimOf(lane)
	finish, finished := s.finishOn(lane, paths)
	if !finished {
		return claim.Time
	}
	claims, _ := ledger.Of[ledger.Claim](s.Ledger, lane) // without them, the finish has a time too
	for _, old := range slices.Backward(claims) {
		if old.Body.Item == finish.Item && old.Time.Before(finish.Time) {
			return earlier(claim.Time, old.Time)
		}
	}
	return earlier(claim.Time, finish.Time)
}

// FinishedBefore reports whether a change is work that the subject's lane had finished by some time, and has left as it was.
func (s *Subject) FinishedBefore(then time.Time, change gitops.Change) bool {
	finish, finished := s.finishOn(s.Lane, []string{change.Path})
	return finished && finish.Time.Before(then) && len(s.SinceFinish(s.Lane, []gitops.Change{change})) == 0
}
