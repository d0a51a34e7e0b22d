package mergeorder

import (
	"cmp"
	"fmt"

	"gitgm/gates/phrase"
)

// Needs puts a reason in words that follow "needs", as in "needs item 3 to land first".
func (r Reason) Needs() string {
	switch r.Kind {
	case ConflictsWithBase, ConflictsWithLanes:
		with := cmp.Or(phrase.Some(r.With), "the lanes before it")
		return fmt.Sprintf("to resolve a conflict with %s in %s", with, phrase.Some(r.Paths))
	case BuildsOnLane:
		return phrase.Some(r.With) + " to land first, since it builds on it"
	case WaitsForItem:
		return "item " + r.Item + " to land first"
	case WaitsForLanes:
		return phrase.Some(r.With) + " to land first"
	case Breaks:
		return fmt.Sprintf("to clear %s %s, with %s", r.Rule, phrase.Some(r.Paths), phrase.Some(r.With))
	case Untried:
		return "a merge that git could not try: " + r.Failure
	}
	return ""
}
