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
		key = append(key, other.Name, fmt.Sprint(other.Unrelated), spellLane(other), spellChanges(other.Changes))
	}
	return key
}

// spellLane leaves the head out where it can, so that a commit of what is there already changes nothing.
func spellLane(lane *gitops.Lane) string {
	changes := lane.SinceFork()
	// Whether a deleted file was a tool's is asked of the head.
	deletes := slices.ContainsFunc(changes, func(change gitops.Change) bool { return !change.New.Exists() })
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

// bearsOnSearch picks source files, and what may set one aside. A tsconfig.json can extend any JSON file.
func bearsOnSearch(change gitops.Change) bool {
	isSetting := path.Base(change.Path) == gitops.AttributesFile || strings.HasPrefix(path.Ext(change.Path), ".json")
	return isSetting || source.MayHoldCode(change.Path) || managed.IsAffectedBy(change)
}

// Lanes lists all that a function's Lane can be, in an order that goes with Key.
func (x *Index) Lanes() []*gitops.Lane {
	return append([]*gitops.Lane{nil, x.tip}, x.others...)
}
