package plansource

import (
	"slices"

	"gitgm/gates/step"
	"gitgm/prd"
)

// LiftHold is the step after which a held item can start.
func LiftHold(p *prd.Plan, item prd.Item) step.Step {
	setStatus := func(status prd.Status) step.Step { return step.GM("plan", "edit", item.ID, "--status", string(status)) }
	release := setStatus(prd.Pending)
	inSummary := item.Held.File == item.Summary
	switch reason := item.Held.Reason; {
	case inSummary && !reason.SetAside():
		return step.Join(step.Say("if a person finds it done").Run(setStatus(prd.Completed)), step.Say("; to resume it").Run(release))
	case !inSummary && !p.CanEdit(item):
		return step.Say("when it is to be done, change line %d of %s", item.Held.Line, step.QuotePath(item.Held.File))
	case reason.SetAside():
		return step.Say("if it is wanted after all").Run(release)
	case reason == prd.NeedsPerson:
		return step.Join(step.Say("with a person at hand").Run(step.GM("start", item.ID, "--attended")), step.Say("; to leave it to agents").Run(release))
	case reason == prd.UnknownStatus && item.Summary == "":
		return step.Join(step.Say("if it is done").Run(setStatus(prd.Completed)), step.Say("; if it is to do").Run(release))
	}
	return step.Say("once it can go on").Run(release)
}

// GoOnWithout is the step for an item that waits for one which is set aside.
func GoOnWithout(p *prd.Plan, item, aside prd.Item) step.Step {
	// The command takes only ids, so it would also drop a wait for anything else.
	waitsForOther := item.IsHeld() || slices.ContainsFunc(p.Waiting(item.ID), func(id string) bool {
		_, known := p.Item(id)
		return !known
	})
	if !p.CanEdit(item) || waitsForOther {
		return step.Say("drop that dependency in %s, or set %s aside too", step.QuotePath(item.Source), item.ID)
	}
	setAside := step.GM("plan", "edit", item.ID, "--status", string(aside.Held.Reason))
	return step.Join(step.Say("if it can do without").Run(WaitForOthers(p, item, aside.ID)), step.Say("; if not").Run(setAside))
}

// WaitForOthers leaves an item waiting for the items that it names, but for one.
func WaitForOthers(p *prd.Plan, item prd.Item, dropped string) step.Step {
	edit := step.GM("plan", "edit", item.ID)
	others := 0
	for _, id := range item.BlockedBy {
		if _, known := p.Item(id); known && id != dropped {
			edit = edit.With("--blocked-by", id)
			others++
		}
	}
	if others == 0 {
		return edit.With("--blocked-by", "")
	}
	return edit
}
