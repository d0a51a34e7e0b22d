package claims

import (
	"slices"
	"time"

	"gitgm/gates/internal/once"
	"gitgm/gates/ledger"
	"gitgm/gitops"
	"gitgm/prd"
)

// SinceFinish leaves out the changes that stand as they did when the lane last
// finished an item. The rest belong to the item that it works on now.
func (r *Reader) SinceFinish(lane *gitops.Lane, changes []gitops.Change) []gitops.Change {
	finishes := r.finishesIn(lane)
	if len(finishes) == 0 {
		return changes
	}
	last := finishes[len(finishes)-1].Commit
	if last == "" {
		return changes
	}
	return slices.DeleteFunc(slices.Clone(changes), func(change gitops.Change) bool {
		then, err := r.Repo.FilesAt(last).Blob(change.Path)
		return err == nil && then == change.New
	})
}

// FinishedBefore reports whether a change is work that a lane had finished by some time, and has left as it was.
func (r *Reader) FinishedBefore(lane *gitops.Lane, then time.Time, change gitops.Change) bool {
	finish, finished := r.finishOn(lane, []string{change.Path})
	return finished && finish.Time.Before(then) && len(r.SinceFinish(lane, []gitops.Change{change})) == 0
}

// ClaimedAt is when a lane claimed the item that these paths belong to, or zero.
// Finished work keeps that place in line until it lands.
func (r *Reader) ClaimedAt(lane *gitops.Lane, paths []string) time.Time {
	current, claimed := r.Current(lane)
	finish, finished := r.finishOn(lane, paths)
	if !finished {
		return current.Time
	}
	started := r.startOf(lane, finish)
	if claimed && current.Time.Before(started) {
		return current.Time
	}
	return started
}

// startOf is the time of the claim that a finish ended, or with none the finish's own.
func (r *Reader) startOf(lane *gitops.Lane, finish ledger.FinishEvent) time.Time {
	claims, _ := ledger.Of[ledger.Claim](r.Ledger, lane) // the finish came from the same ledger
	for _, claim := range slices.Backward(claims) {
		if claim.Body.Item == finish.Item && claim.Time.Before(finish.Time) {
			return claim.Time
		}
	}
	return finish.Time
}

// HasUnlanded reports whether a lane holds finished work that the base lacks.
func (r *Reader) HasUnlanded(lane *gitops.Lane) bool { return len(r.unlandedIn(lane)) > 0 }

// finishesIn returns the lane's finishes that were not undone, oldest first, as far
// back as its unmerged commits go, and at least the latest.
func (r *Reader) finishesIn(lane *gitops.Lane) []ledger.FinishEvent {
	recorded, _ := ledger.Of[ledger.Finish](r.Ledger, lane) // the ledger gate reports a failure
	var finishes []ledger.FinishEvent
	for _, entry := range slices.Backward(recorded) {
		if len(finishes) > 0 && !entry.WasIn(lane) {
			break
		}
		standing, _ := r.Ledger.Finishes(entry.Body.Item) // likewise
		for _, finish := range standing[entry.Body.Item] {
			if finish.ID == entry.ID {
				finishes = append(finishes, finish)
			}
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
func (r *Reader) unlandedIn(lane *gitops.Lane) []ledger.FinishEvent {
	return once.Value(&r.known, unlandedKey{lane.Name, lane.Head}, func() []ledger.FinishEvent {
		return slices.DeleteFunc(r.finishesIn(lane), func(finish ledger.FinishEvent) bool {
			isItsCommit := func(c gitops.Commit) bool { return c.ID == finish.Commit }
			isHere := finish.WasIn(lane) || slices.ContainsFunc(lane.Commits, isItsCommit)
			return !isHere || r.hasLanded(finish)
		})
	})
}

func (r *Reader) hasLanded(finish ledger.FinishEvent) bool {
	var items []prd.Item
	if written, err := r.Plans.Chosen().Written(); err == nil {
		items = written.Items
	}
	return r.Tracker().hasLanded(items, finish)
}

// finishOn returns the first of a lane's unlanded finishes that had changed one of these paths.
func (r *Reader) finishOn(lane *gitops.Lane, paths []string) (ledger.FinishEvent, bool) {
	for _, finish := range r.unlandedIn(lane) {
		hadChanged := func(path string) bool {
			if finish.Work != nil && slices.Contains(finish.Work.Paths(), path) {
				return true
			}
			change, changed := lane.Change(path)
			then, err := r.Repo.FilesAt(finish.Commit).Blob(path)
			return changed && err == nil && then != change.Old
		}
		if slices.ContainsFunc(paths, hadChanged) {
			return finish, true
		}
	}
	return ledger.FinishEvent{}, false
}
