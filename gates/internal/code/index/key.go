package index

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"gitgm/gates/internal/code/source"
	"gitgm/gates/internal/managed"
	"gitgm/gitops"
)

// Key stays the same for as long as every search does, given the same filter. It takes no search to make.
func (x *Index) Key() []string {
	key := []string{string(x.lane.Base.ID), x.lane.Base.Name, spellLane(x.lane)}
	for _, other := range x.others {
		// Where lanes are not trusted, the attributes that count for one are those of its own base.
		key = append(key, other.Name, string(other.Base.ID), fmt.Sprint(other.Unrelated), spellLane(other), spellChanges(other.Changes))
	}
	return key
}

// spellLane leaves the head out where it can, so that a commit of what is there already changes nothing.
func spellLane(lane *gitops.Lane) string {
	changes := lane.SinceFork()
	// Whether a deleted file was a tool's is asked of the head.
	deletes := slices.ContainsFunc(slices.Concat(changes, lane.Changes), func(change gitops.Change) bool { return !change.New.Exists() })
	if lane.Fork == "" || deletes {
		return fmt.Sprint(lane.Fork, " ", lane.Head, " ", spellChanges(changes))
	}
	return fmt.Sprint(lane.Fork, " ", spellChanges(changes))
}

func spellChanges(changes []gitops.Change) string {
	var text strings.Builder
	for _, change := range changes {
		if bearsOnSearch(change) {
			fmt.Fprintf(&text, "%q %v %v\n", change.Path, change.Old, change.New)
		}
	}
	return text.String()
}

// bearsOnSearch picks source files, and what may set one aside.
func bearsOnSearch(change gitops.Change) bool {
	return path.Base(change.Path) == gitops.AttributesFile || source.MayHoldCode(change.Path) || managed.IsAffectedBy(change)
}

// Lanes lists all that a function's Lane can be, in an order that goes with Key.
func (x *Index) Lanes() []*gitops.Lane {
	return append([]*gitops.Lane{nil, x.tip}, x.others...)
}
