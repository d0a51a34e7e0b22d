package parsed

import (
	"cmp"
	"slices"
	"strings"

	"gitgm/prd"
	"gitgm/prd/internal/doc"
)

// Hold is one thing in a file that holds an item.
type Hold struct {
	prd.Hold
	// Release is the field that takes it back.
	Release doc.Field
}

// StatusHold is a hold that the item's own status says, and that the status pending takes back.
func StatusHold(hold prd.Hold) Hold {
	return Hold{Hold: hold, Release: doc.Field{Key: "status", Value: string(prd.Pending)}}
}

// Inherit adds a hold that is in no key of the item's own. Only a waiver takes it back.
func (it *Item) Inherit(hold prd.Hold) {
	it.Holds = append(it.Holds, Hold{Hold: hold, Release: doc.Field{Key: string(hold.Reason), Value: false}})
}

// Waives reports whether the item turns down an inherited hold.
func (it *Item) Waives(hold Hold) bool {
	return hold.Release.Key == string(hold.Reason) && slices.Contains(it.Waived, hold.Reason)
}

// NoteReplacement adds the b of a hold that says "superseded by b" to ReplacedBy.
func (it *Item) NoteReplacement(hold prd.Hold) {
	if hold.Reason != prd.Superseded {
		return
	}
	for _, joint := range []string{" by ", " by: ", "-by-", "_by_", " with ", " of ", " to ", ": ", " ("} {
		if _, name, found := strings.Cut(hold.Word, joint); found {
			it.ReplacedBy = append(it.ReplacedBy, strings.Trim(strings.TrimPrefix(name, "by "), " ()."))
			return
		}
	}
}

// AllHolds returns Holds, and once the item is linked, its dependencies on something outside the plan.
func (it *Item) AllHolds() []Hold {
	holds := slices.Clone(it.Holds)
	for _, l := range it.links {
		if l.outside != "" {
			holds = append(holds, it.outsideHold(l))
		}
	}
	return holds
}

// outsideHold is the hold of "blockedBy: [external]". It is released by taking that out of the list.
func (it *Item) outsideHold(l link) Hold {
	rest := it.dependencyTexts(func(other link) bool { return other.outside == "" })
	return Hold{
		Hold:    prd.Hold{Reason: l.outside, Word: "blocked by " + l.text, Line: it.Line},
		Release: doc.Field{Key: "blockedBy", Value: rest},
	}
}

// ChooseHold sets Held to the hold that counts. A finished item has none.
func (it *Item) ChooseHold() {
	it.Held = prd.Hold{}
	if it.Done() {
		return
	}
	for _, hold := range it.AllHolds() {
		outranks := it.Held.Reason == "" || rank(hold.Reason) > rank(it.Held.Reason)
		if outranks && !it.Waives(hold) {
			it.Held = hold.Hold
			it.Release = hold.Release
		}
	}
	if it.IsHeld() {
		it.Status = prd.Pending
		it.Held.File = cmp.Or(it.Held.File, it.Source)
	}
}

// rank is highest for the holds that make others moot, and lowest for the one that a person at hand is enough for.
func rank(reason prd.HoldReason) int {
	switch {
	case reason.SetAside():
		return 2
	case reason == prd.NeedsPerson:
		return 0
	}
	return 1
}
