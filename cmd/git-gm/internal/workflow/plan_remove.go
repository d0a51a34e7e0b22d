package workflow

import (
	"context"
	"fmt"
	"slices"

	"gitgm/gates"
	"gitgm/gates/claims"
	"gitgm/gates/ledger"
	"gitgm/gates/ledgersync"
	"gitgm/gates/phrase"
	"gitgm/gates/step"
	"gitgm/prd"
	"gitgm/prd/formats"
)

// RemoveItem removes an item. One that is started, or whose finished work others have yet to get, takes force.
func RemoveItem(ctx context.Context, p *gates.Project, id string, force bool) (*PlanEdited, error) {
	notices := ledgersync.Fetch(p, ledgersync.ToDecide)
	id = p.Plans().ItemID(id)
	edited := &PlanEdited{Item: id, Notices: notices}
	unlock, err := LockClaims(p.Repo())
	if err != nil {
		return nil, err
	}
	defer unlock()
	_ = p.Ledger().Refresh() // an unreadable ledger must not stop an edit of the plan
	plan, err := p.Plan()
	if err != nil {
		return nil, err
	}
	item, inPlan := plan.Item(id)
	claim, claimed := liveClaim(p, id)
	waiting := waitingForUnlanded(p, plan, item)
	// An item that its format cannot remove is refused below, whatever the force.
	if inPlan && !force && formats.CanRemove(item) {
		edited.Refusal = whyNotRemove(item, claim, claimed, waiting)
	}
	if edited.Reason != "" {
		return edited, nil
	}
	saved, err := p.Plans().Remove(ctx, id)
	if err != nil {
		return nil, err
	}
	edited.savedIn(p, saved)
	if len(waiting) > 0 {
		edited.Notices = append(edited.Notices, fmt.Sprintf("%s waited for it, and may now start without its work", phrase.Some(waiting)))
	}
	// A lapsed claim ends too, or it would outlive its item.
	if claim.ID == "" {
		return edited, nil
	}
	edited.Notices = append(edited.Notices, fmt.Sprintf("the claim of %s is released; its branch and its worktree stay as they are", claim.LaneName()))
	if _, err := p.Record(claim.Release(ledger.GivenUp, "")); err != nil || claim.Holder == nil {
		return edited, err
	}
	return edited, updateIDTransfer(p, claim.Holder)
}

// waitingForUnlanded returns the open items that wait for work which the base lacks.
func waitingForUnlanded(p *gates.Project, plan *prd.Plan, item prd.Item) []string {
	var ids []string
	for _, other := range plan.Items {
		if !other.Done() && slices.Contains(other.BlockedBy, item.ID) {
			ids = append(ids, other.ID)
		}
	}
	if len(ids) == 0 || item.Held.Reason == prd.Superseded {
		return nil
	}
	state := p.Claims().States(plan)[item.ID]
	if item.Done() && (state.State != claims.Finished || removalLandsWithWork(p, item, state.Lane)) {
		return nil
	}
	return ids
}

// removalLandsWithWork reports whether the lane that finished an item is removing it from its own copy of the plan.
func removalLandsWithWork(p *gates.Project, item prd.Item, finisher string) bool {
	here, err := p.CurrentLane()
	if err != nil || here.Name != finisher {
		return false
	}
	view, err := p.Plans().Here()
	return err == nil && view.IsTracked(item)
}

func whyNotRemove(item prd.Item, claim claims.Claim, claimed bool, waiting []string) Refusal {
	forced := step.GM("plan", "rm", item.ID, "--force")
	without := fmt.Sprintf("%s would start without its work", phrase.Some(waiting))
	switch {
	case claimed:
		refusal := Refusal{Reason: Claimed, Holder: claim.LaneName(), Message: fmt.Sprintf("%s is started in %s", item.ID, claim.LaneName())}
		if len(waiting) > 0 {
			refusal.Message += ", and " + without
		}
		refusal.Next = step.Say("to remove it and release the claim, which leaves that lane's work as it is").Run(forced)
		return refusal
	case len(waiting) > 0 && item.Done():
		return Refusal{
			Reason: Awaited, Message: fmt.Sprintf("%s is finished and not yet in the base, so %s", item.ID, without),
			Next: step.Say("merge its lane first").Or(forced),
		}
	}
	return Refusal{}
}
