package workflow

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"

	"gitgm/gates"
	"gitgm/gates/claims"
	"gitgm/gates/ledger"
	"gitgm/gates/ledgersync"
	"gitgm/gates/phrase"
	"gitgm/gates/plansource"
	"gitgm/gates/step"
	"gitgm/prd"
	"gitgm/prd/formats"
)

// Awaited is the reason for not removing an item whose finished work others have yet to get.
const Awaited Reason = "awaited"

// PlanEdited is the outcome of an edit of the plan. Unless OK is set, Refusal says why nothing changed.
type PlanEdited struct {
	OK   bool   `json:"ok"`
	Item string `json:"item"`
	// File is absolute if it lies in another worktree.
	File    string   `json:"file"`
	Notices []string `json:"notices"`
	Refusal
}

func (e *PlanEdited) savedIn(p *gates.Project, saved plansource.Saved) {
	e.OK = true
	e.File = saved.File
	if saved.Root != p.Repo().Root {
		e.File = filepath.Join(saved.Root, saved.File)
	}
}

// AddItem adds an item, which inherits nothing from an earlier one with its id.
func AddItem(ctx context.Context, p *gates.Project, item prd.Item) (*PlanEdited, error) {
	ledgersync.Fetch(p, ledgersync.ToShow) // if that fails, the subjects tell the two apart
	item.BlockedBy = itemIDs(p, item.BlockedBy)
	saved, err := p.Plans().Add(ctx, item)
	if err != nil {
		return nil, err
	}
	edited := &PlanEdited{Item: item.ID}
	edited.savedIn(p, saved)
	if len(p.Ledger().EventsOn(item.ID)) > 0 {
		_, err = p.Record(ledger.Replan{Task: ledger.TaskOf(item), Fresh: true})
	}
	return edited, err
}

// EditItem changes an item. Its claim and its finish stay with it.
func EditItem(ctx context.Context, p *gates.Project, id string, change prd.Change) (*PlanEdited, error) {
	if change.Subject != nil {
		ledgersync.Fetch(p, ledgersync.ToDecide) // if that fails, the event below keeps the claims
	}
	id = p.ItemID(id)
	view, err := p.Plans().Here()
	if err != nil {
		return nil, err
	}
	if change.BlockedBy != nil {
		change.BlockedBy = new(itemIDs(p, *change.BlockedBy))
	}
	before, _ := view.WithClaimed().Item(id) // the edit says that it is unknown
	was := ledger.TaskOf(before)
	now := ledger.TaskOf(change.Apply(before))
	holds := p.Ledger().EventsOn(id)
	// The plan may reach another clone before the ledger does, so it must be enough to know the item by.
	// The old subject also keeps an earlier item's finish from coming back.
	needsOldSubject := func(hold ledger.ItemEvent) bool { return !hold.Is(now) }
	if was.Subject != now.Subject && slices.ContainsFunc(holds, needsOldSubject) {
		change.Formerly = new(append(slices.Clone(change.Apply(before).Formerly), before.Subject))
	}
	claim, claimed := liveClaim(p, id)
	here, _ := p.CurrentLane() // the edit refuses a bare repository
	isOwn := claimed && here != nil && claim.Holder == here
	saved, err := p.Plans().Edit(ctx, id, change, isOwn)
	if err != nil {
		return nil, err
	}
	edited := &PlanEdited{Item: id}
	edited.savedIn(p, saved)
	if isOwn {
		edited.noteProof(p, change)
	} else if claimed && here != nil && !here.OnBase() && saved.Root == p.Repo().Root && view.IsTracked(before) {
		edited.Notices = append(edited.Notices, fmt.Sprintf("%s works on it, and gets this edit once the base has it", claim.LaneName()))
	}
	// Another clone may have a claim that this one has yet to hear of.
	_, noRemote := ledgersync.Remote(p, "")
	if was.Subject != now.Subject && (len(holds) > 0 || noRemote == nil) {
		_, err = p.Record(ledger.Replan{Task: now, Was: was})
	}
	return edited, err
}

func itemIDs(p *gates.Project, names []string) []string {
	ids := slices.Clone(names)
	for i, name := range names {
		ids[i] = p.ItemID(name)
	}
	return ids
}

func liveClaim(p *gates.Project, id string) (gates.Claim, bool) {
	standing, _ := p.Claims() // an unreadable ledger must not stop an edit of the plan
	claim, claimed := claimOn(standing, id)
	return claim, claimed && claim.Lapsed == ""
}

// noteProof says so when the lane is still held to more than its edit asks.
func (e *PlanEdited) noteProof(p *gates.Project, change prd.Change) {
	view, err := p.Plans().Here()
	if err != nil || change.Verify == nil {
		return
	}
	if held, _ := view.HeldTo(e.Item).Item(e.Item); held.Verify != *change.Verify {
		e.Notices = append(e.Notices, "the base's verify command must pass too: a lane may add to what proves its item done, and only an edit on the base replaces it")
	}
}

// RemoveItem removes an item. One that is started, or whose finished work others have yet to get, takes force.
func RemoveItem(ctx context.Context, p *gates.Project, id string, force bool) (*PlanEdited, error) {
	notices := ledgersync.Fetch(p, ledgersync.ToDecide)
	id = p.ItemID(id)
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
	waiting := awaiting(p, plan, item)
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
	return edited, settleHeir(p, claim.Holder)
}

// awaiting returns the open items that wait for work which the base lacks.
func awaiting(p *gates.Project, plan *prd.Plan, item prd.Item) []string {
	var ids []string
	for _, other := range plan.Items {
		if !other.Done() && slices.Contains(other.BlockedBy, item.ID) {
			ids = append(ids, other.ID)
		}
	}
	if len(ids) == 0 || item.Held.Reason == prd.Superseded {
		return nil
	}
	state := p.States(plan)[item.ID]
	if item.Done() && (state.State != claims.Finished || removalLandsWithWork(p, item, state.Lane)) {
		return nil
	}
	return ids
}

// removalLandsWithWork reports whether the lane that finished an item is removing it from its own copy of the plan.
func removalLandsWithWork(p *gates.Project, item prd.Item, finisher string) bool {
	here, errLane := p.CurrentLane()
	view, errView := p.Plans().Here()
	return errLane == nil && errView == nil && here.Name == finisher && view.IsTracked(item)
}

func whyNotRemove(item prd.Item, claim gates.Claim, claimed bool, waiting []string) Refusal {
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
