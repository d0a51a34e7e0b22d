package kiro

import (
	"slices"

	"gitgm/prd/internal/tasklist"
	"gitgm/prd/lazy"
)

// carriedWork maps tasks to the parents whose own work they do, since a parent is no item.
// An open parent whose children have all been dropped maps to itself.
func carriedWork(tasks []*tasklist.Task) map[*tasklist.Task][]*tasklist.Task {
	carried := map[*tasklist.Task][]*tasklist.Task{}
	for _, parent := range tasks {
		if len(parent.Children) == 0 || parent.IsDropped() || !hasOwnWork(parent) {
			continue
		}
		carrier := carrierUnder(parent)
		if len(carrier.Children) == 0 || !parent.Ticked() {
			carried[carrier] = append(carried[carrier], parent)
		}
	}
	return carried
}

// carrierUnder goes down to the first task that is required, or else to the first optional one.
func carrierUnder(t *tasklist.Task) *tasklist.Task {
	children := slices.DeleteFunc(slices.Clone(t.Children), (*tasklist.Task).IsDropped)
	if len(children) == 0 {
		return t
	}
	return carrierUnder(children[max(slices.IndexFunc(children, isRequired), 0)])
}

func isRequired(t *tasklist.Task) bool { return !t.Starred }

// aboutTests picks a parent that only gathers optional tasks, such as "Write the unit tests".
var aboutTests = lazy.Pattern(`(?i)\b(?:test(?:s|ing)?|documentation|optional)\b`)

// hasOwnWork reports whether a parent is more than a heading for its children.
func hasOwnWork(parent *tasklist.Task) bool {
	return parent.Details != "" || !slices.ContainsFunc(parent.Children, isRequired) && !aboutTests().MatchString(parent.Title)
}

// isOpen reports whether a parent has work left. Kiro often leaves one as started or queued over children that it has finished.
func isOpen(parent *tasklist.Task) bool {
	isStale := parent.Mark != "" && !slices.ContainsFunc(parent.Children, func(child *tasklist.Task) bool { return !child.Ticked() })
	return !parent.Ticked() && !isStale
}
