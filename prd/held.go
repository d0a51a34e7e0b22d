package prd

import (
	"fmt"
	"slices"
)

// HoldReason says why no agent is started for an item.
type HoldReason string

// The reasons for a hold.
const (
	// Cancelled work is not wanted any more.
	Cancelled HoldReason = "cancelled"
	// Superseded work was replaced by other work. Nothing waits for it.
	Superseded HoldReason = "superseded"
	// Deferred work is put off.
	Deferred HoldReason = "deferred"
	// Backlog is an idea that nobody has scheduled.
	Backlog HoldReason = "backlog"
	// NotWork is an entry of a tracker that is no task, such as a message or a pinned note.
	NotWork HoldReason = "not-work"
	// Blocked work cannot go on, or was stopped half way.
	Blocked HoldReason = "blocked"
	// External work waits for something outside the plan.
	External HoldReason = "external"
	// NeedsPerson is work that a person has to do, decide or approve.
	NeedsPerson HoldReason = "person"
	// UnknownStatus is a status word that is in no table.
	UnknownStatus HoldReason = "unknown"
)

// Hold is why an item is held. Its zero value is "not held".
type Hold struct {
	Reason HoldReason `json:"reason"`
	// Word is what the file says, such as "won't do" or "autonomous: false".
	Word string `json:"word"`
	// File and Line say where. The file may be the item's summary.
	File string `json:"file"`
	Line int    `json:"line"`
}

var holdPhrases = map[HoldReason]string{
	Cancelled:     "cancelled",
	Superseded:    "superseded",
	Deferred:      "deferred",
	Backlog:       "in the backlog",
	NotWork:       "not a task",
	Blocked:       "blocked",
	External:      "waiting for something outside",
	NeedsPerson:   "waiting for a person",
	UnknownStatus: "of an unknown status",
}

// String completes "the item is": `cancelled (.prd:4 says "won't do")`.
func (h Hold) String() string {
	if h.Reason == "" {
		return "not held"
	}
	return fmt.Sprintf("%s (%s:%d says %.80q)", holdPhrases[h.Reason], h.File, h.Line, h.Word)
}

// IsKnown reports whether this is one of the reasons.
func (r HoldReason) IsKnown() bool { return holdPhrases[r] != "" }

// SetAside reports whether somebody has decided against the work, for now or for good.
// The rest of the plan can be complete without it. Any other held work is still wanted.
func (r HoldReason) SetAside() bool {
	return slices.Contains([]HoldReason{Cancelled, Superseded, Deferred, Backlog, NotWork}, r)
}

// IsSetAside reports whether the item is held for such a reason.
func (it Item) IsSetAside() bool { return it.IsHeld() && it.Held.Reason.SetAside() }

// IsSuperseded reports whether the item is held because other work replaces it.
func (it Item) IsSuperseded() bool { return it.IsHeld() && it.Held.Reason == Superseded }

// IsHeld reports whether no agent may be started for the item. A held item is
// pending, unless a lane has started it all the same. A finished one is not held.
func (it Item) IsHeld() bool { return it.Held.Reason != "" && !it.Done() }
