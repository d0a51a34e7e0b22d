package plansource

import (
	"fmt"
	"slices"

	"gitgm/gates/step"
	"gitgm/prd"
	"gitgm/prd/formats"
)

// LiftHold is the step after which a held item can start.
func LiftHold(p *prd.Plan, item prd.Item) step.Step {
	setStatus := func(status prd.Status) step.Step { return step.GM("plan", "edit", item.ID, "--status", string(status)) }
	release := setStatus(prd.Pending)
	attend := step.Say("with a person at hand").Run(step.GM("start", item.ID, "--attended"))
	inSummary := item.Held.File == item.Summary
	switch reason := item.Held.Reason; {
	case inSummary && !reason.SetAside():
		return step.Join(step.Say("if a person finds it done").Run(setStatus(prd.Completed)), step.Say("; to resume it").Run(release))
	case !inSummary && !p.CanEdit(item) && reason == prd.NeedsPerson:
		return step.Join(attend, step.Say("; to leave it to agents, %s", byHand(item.Held.File, item.Held.Line)))
	case !inSummary && !p.CanEdit(item):
		return step.Say("when it is to be done, %s", byHand(item.Held.File, item.Held.Line))
	case reason.SetAside():
		return step.Say("if it is wanted after all").Run(release)
	case reason == prd.NeedsPerson:
		return step.Join(attend, step.Say("; to leave it to agents").Run(release))
	case reason == prd.UnknownStatus && item.Summary == "":
		return step.Join(step.Say("if it is done").Run(setStatus(prd.Completed)), step.Say("; if it is to do").Run(release))
	}
	return step.Say("once it can go on").Run(release)
}

// byHand says how to change what a line of a plan says, where git gm cannot.
func byHand(file string, line int) string {
	if command := formats.ChangeWith(file); command != "" {
		return "change it with " + command
	}
	return fmt.Sprintf("change line %d of %s", line, step.QuotePath(file))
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

// TakeOutOfProgress is the step for an item that only its file has in progress.
func TakeOutOfProgress(item prd.Item) step.Step {
	says := step.Say("%s itself says that %s is in progress", item.Source, item.ID)
	if item.ReadOnly {
		return step.Join(says, step.Say("; if nobody works on it, %s", byHand(item.Source, item.Line)))
	}
	return says.Run(step.GM("plan", "edit", item.ID, "--status", "pending"))
}
