package claims

import (
	"slices"

	"gitgm/gates/ledger"
	"gitgm/gitops"
)

// IsForcedBeside reports whether "start --force" let a lane work beside an item at a path.
// That holds for the files of the lane's own item, until that is released or has landed.
func (r *Reader) IsForcedBeside(lane *gitops.Lane, other, path string) bool {
	for id, claim := range r.latestClaims(lane) {
		if slices.Contains(claim.Beside, other) && r.isOpenIn(lane, id) && r.mayChange(id, path) {
			return true
		}
	}
	return false
}

// IsForcedBesideLane is IsForcedBeside for any item that another lane has claimed.
func (r *Reader) IsForcedBesideLane(lane, other *gitops.Lane, path string) bool {
	for id := range r.latestClaims(other) {
		if r.IsForcedBeside(lane, id, path) {
			return true
		}
	}
	return false
}

// latestClaims holds a lane's last claim on each item, also on those that it has finished since.
func (r *Reader) latestClaims(lane *gitops.Lane) map[string]ledger.Claim {
	recorded, _ := ledger.Of[ledger.Claim](r.Ledger, lane) // the ledger gate reports a failure
	latest := map[string]ledger.Claim{}
	for _, entry := range recorded {
		latest[entry.Body.Item] = entry.Body
	}
	return latest
}

// isOpenIn reports whether a lane is at work on an item, or holds its finished work that the base lacks.
func (r *Reader) isOpenIn(lane *gitops.Lane, id string) bool {
	if slices.Contains(r.ItemsOf(lane), id) {
		return true
	}
	return slices.ContainsFunc(r.unlandedIn(lane), func(finish ledger.FinishEvent) bool { return finish.Item == id })
}

// mayChange reports whether a path is in an item's scope. One that names no files may change any.
func (r *Reader) mayChange(id, path string) bool {
	plan, err := r.Plans.Chosen().Written()
	if err != nil {
		return false
	}
	item, inPlan := plan.Item(id)
	return inPlan && (len(item.Declared()) == 0 || item.Declares(path))
}
