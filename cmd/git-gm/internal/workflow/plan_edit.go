package workflow

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"

	"gitgm/gates"
	"gitgm/gates/ledger"
	"gitgm/gates/ledgersync"
	"gitgm/gates/phrase"
	"gitgm/gates/plansource"
	"gitgm/prd"
)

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
	hidden := p.Inputs().Plans.WouldHide()
	saved, err := p.Plans().Add(ctx, item)
	if err != nil {
		return nil, err
	}
	edited := &PlanEdited{Item: item.ID}
	edited.savedIn(p, saved)
	if len(hidden) > 0 {
		edited.Notices = []string{fmt.Sprintf("that is now the plan; git gm reads %s only with --plan, or as plan in .gm.yml", phrase.Some(hidden))}
	}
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
	id = p.Plans().ItemID(id)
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
	events := p.Ledger().EventsOn(id)
	// The plan may reach another clone before the ledger does, so it must be enough to know the item by.
	// The old subject also keeps an earlier item's finish from coming back.
	needsOldSubject := func(event ledger.ItemEvent) bool { return !event.Is(now) }
	if was.Subject != now.Subject && slices.ContainsFunc(events, needsOldSubject) {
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
	isOnSideBranch := here != nil && !here.OnBase()
	isInOwnCopy := saved.Root == p.Repo().Root && view.IsTracked(before)
	if isOwn {
		edited.noteBaseVerify(p, change)
	} else if claimed && isOnSideBranch && isInOwnCopy {
		edited.Notices = append(edited.Notices, fmt.Sprintf("%s works on it, and gets this edit once the base has it", claim.LaneName()))
	}
	// Another clone may have a claim that this one has yet to hear of.
	if was.Subject != now.Subject && (len(events) > 0 || hasRemote(p)) {
		_, err = p.Record(ledger.Replan{Task: now, Was: was})
	}
	return edited, err
}

func itemIDs(p *gates.Project, names []string) []string {
	ids := slices.Clone(names)
	for i, name := range names {
		ids[i] = p.Plans().ItemID(name)
	}
	return ids
}

// noteBaseVerify tells a lane that edits its verify command that the base's still applies.
func (e *PlanEdited) noteBaseVerify(p *gates.Project, change prd.Change) {
	view, err := p.Plans().Here()
	if err != nil || change.Verify == nil {
		return
	}
	if inForce, _ := view.HeldTo(e.Item).Item(e.Item); inForce.Verify != *change.Verify {
		e.Notices = append(e.Notices, "the base's verify command must pass too: a lane may add to what proves its item done, and only an edit on the base replaces it")
	}
}
