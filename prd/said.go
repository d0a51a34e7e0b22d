package prd

import (
	"maps"
	"slices"
	"strings"

	"gitgm/prd/internal/doc"
)

// said is what a file says of an item's holds, names and dependencies. It gets its meaning once all files are read.
type said struct {
	holds []holdMark
	// waived are the reasons that the item turns down, with "backlog: false" and the like.
	waived []HoldReason
	// release lets go of the hold that counts.
	release doc.Field

	blocking, replacedBy, replaces []string
	aliases                        []string
	// calledBySubject is set when something refers to the item by its subject, or by a label in that.
	calledBySubject bool
	// bare is set for an item that is only a string, and so has no keys to edit.
	bare bool
	// summarised is set for a GSD plan that has a summary, whatever that says.
	summarised bool
	// follows is set for a GSD plan with no front matter, which runs in the order of its number.
	follows bool

	// The rest is a checklist's.
	section *doc.Section
	// listNumber is the 3 of "3. [ ] text".
	listNumber string
	references []reference
	// blocksInWords names the items that the text says wait for this one.
	blocksInWords []string
	// overridden is set when the box's comment gives its dependencies, in place of its text.
	overridden bool
}

// holdMark is one thing in a file that holds an item.
type holdMark struct {
	Hold
	// release is the field that takes it back.
	release doc.Field
}

// inherit adds a hold that is in no key of the item's own. Only a waiver takes it back.
func (s *said) inherit(hold Hold) {
	s.holds = append(s.holds, holdMark{Hold: hold, release: doc.Field{Key: string(hold.Reason), Value: false}})
}

func (s *said) waives(mark holdMark) bool {
	return mark.release.Key == string(mark.Reason) && slices.Contains(s.waived, mark.Reason)
}

// readState reads an item's status, and the keys that hold it.
func (r record) readState(it *Item) {
	s := it.said
	it.Status = Pending
	status := r.first(statusKeys)
	if status != nil {
		var reason HoldReason
		it.Status, reason = readStatus(status.String())
		if reason != "" {
			hold := Hold{Reason: reason, Word: status.String(), Line: status.Line}
			s.holds = append(s.holds, holdMark{Hold: hold, release: doc.Field{Key: "status", Value: string(Pending)}})
			s.replacedBy = append(s.replacedBy, replacementIn(hold)...)
		}
	} else if isTrue(r.first(doneKeys)) {
		it.Status = Completed
	}
	if n := r.first(replacedByKeys); len(r.names(replacedByKeys)) > 0 {
		s.inherit(Hold{Reason: Superseded, Word: "superseded by " + oneLine(n.String()), Line: n.Line})
	}
	for _, key := range slices.Sorted(maps.Keys(r)) {
		r.readFlag(s, key)
	}
}

// readFlag reads "deferred: true", "autonomous: false", and the waiver "backlog: false".
func (r record) readFlag(s *said, key string) {
	n := r[key]
	flag := func(reason HoldReason, released bool) {
		hold := Hold{Reason: reason, Word: key + ": " + n.Text, Line: n.Line}
		s.holds = append(s.holds, holdMark{Hold: hold, release: doc.Field{Key: key, Value: released}})
	}
	switch {
	case isFalse(n) && key == "autonomous":
		flag(NeedsPerson, true)
	case isFalse(n) && holdPhrases[HoldReason(key)] != "":
		s.waived = append(s.waived, HoldReason(key))
	case isTrue(n) && (holdOfName(key) != "" || slices.Contains(holdFlags, key)):
		flag(meanings()[squeeze(key)].reason, false)
	}
}

// holdFlags are the statusHoldWords that also hold an item as a key that is true.
var holdFlags = []string{"skip", "defer", "hold", "held", "manual", "archived"}

func (r record) first(keys []string) *doc.Node {
	for _, key := range keys {
		if r[key].String() != "" {
			return r[key]
		}
	}
	return nil
}

func isTrue(n *doc.Node) bool  { return isOneOf(n, trueWords) }
func isFalse(n *doc.Node) bool { return isOneOf(n, falseWords) }

func isOneOf(n *doc.Node, words []string) bool {
	return n != nil && n.Kind == doc.Scalar && len(n.Text) <= len(" false ") && slices.Contains(words, doc.Fold(n.Text))
}

// replacementIn returns the b of "superseded by b".
func replacementIn(hold Hold) []string {
	if hold.Reason != Superseded {
		return nil
	}
	for _, joint := range []string{" by ", " by: ", "-by-", "_by_", " with ", " of ", " to ", ": ", " ("} {
		if _, name, found := strings.Cut(hold.Word, joint); found {
			return []string{strings.Trim(strings.TrimPrefix(name, "by "), " ().")}
		}
	}
	return nil
}

// holdMarks returns all that holds the item, with the dependencies on something outside that are known so far.
func (it Item) holdMarks() []holdMark {
	marks := slices.Clone(it.said.holds)
	for _, l := range it.links {
		if l.outside != "" {
			marks = append(marks, it.outsideHold(l))
		}
	}
	return marks
}

// rank puts first the holds that make others moot, and last the one that a person at hand is enough for.
func (r HoldReason) rank() int {
	switch {
	case r.SetAside():
		return 2
	case r == NeedsPerson:
		return 0
	}
	return 1
}

// settleHold picks the hold that counts.
func (it *Item) settleHold() {
	it.Held = Hold{}
	for _, mark := range it.holdMarks() {
		outranks := it.Held.Reason == "" || mark.Reason.rank() > it.Held.Reason.rank()
		if !it.said.waives(mark) && outranks && !it.Done() {
			it.Held = mark.Hold
			it.said.release = mark.release
		}
	}
	if !it.IsHeld() {
		return
	}
	it.Status = Pending
	if it.Held.File == "" {
		it.Held.File = it.Source
	}
}
