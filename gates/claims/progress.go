package claims

import (
	"slices"

	"gitgm/gates/internal/once"
	"gitgm/gitops"
	"gitgm/prd"
)

type trackerKey struct{ base gitops.Base }

// Tracker follows finished work into the base as that stands now, which a fetch may change.
func (r *Reader) Tracker() *Tracker {
	base, _ := r.Repo.FindBase(r.Config.Base) // finding the lanes reports a failure
	return once.Value(&r.known, trackerKey{base}, func() *Tracker {
		return &Tracker{Repo: r.Repo, Ledger: r.Ledger, Base: base, Shared: r.Config.IsShared, ReopenedAt: r.Plans.Chosen().ReopenedAt}
	})
}

// States returns the state of each of a plan's items.
func (r *Reader) States(of *prd.Plan) States {
	var claims []Claim
	events, err := r.standing()
	if err == nil && len(events) > 0 {
		claims, _ = r.All() // finding the lanes reports a failure
	}
	return r.Tracker().Read(of.Items, claims)
}

// WithProgress lays the items' states, and what the claiming lanes have changed, over a plan.
func (r *Reader) WithProgress(written *prd.Plan) (*prd.Plan, error) {
	if !HasOpenItems(written) {
		return written, nil
	}
	lanes, err := r.Lanes()
	if err != nil {
		return nil, err
	}
	return r.WithProgressIn(written, lanes.List), nil
}

// WithProgressIn is WithProgress for a caller that has found the lanes itself.
func (r *Reader) WithProgressIn(written *prd.Plan, lanes []*gitops.Lane) *prd.Plan {
	if !HasOpenItems(written) {
		return written
	}
	claims, _ := r.among(lanes) // with an unreadable ledger, the plan stands as written
	changed := map[string][]string{}
	for _, claim := range claims {
		if claim.Lapsed == "" && claim.Holder != nil {
			paths := gitops.Paths(r.SinceFinish(claim.Holder, claim.Holder.Changes))
			changed[claim.Item] = slices.DeleteFunc(paths, r.Config.Ignores)
		}
	}
	return r.Tracker().Read(written.Items, claims).over(written, changed)
}

// HasOpenItems reports whether a plan has an item that is not done.
func HasOpenItems(plan *prd.Plan) bool {
	return slices.ContainsFunc(plan.Items, func(item prd.Item) bool { return !item.Done() })
}
