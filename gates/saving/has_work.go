package saving

import (
	"slices"

	"gitgm/gates/internal/gate"
	"gitgm/gitops"
)

// HasUncommittedWork reports whether a lane has anything uncommitted that needs saving. It searches no file for secrets.
func HasUncommittedWork(inputs *gate.Inputs, lane *gitops.Lane) bool {
	// A lane that is judged by its index has changes, and no status.
	if len(lane.Uncommitted) == 0 {
		return len(lane.SinceHead()) > 0
	}
	work := pair(lane.Uncommitted, lane.SinceHead())
	if slices.ContainsFunc(work, func(w Work) bool { return !w.isNew() && !w.becomesLink() }) {
		return true
	}
	s := &gate.Subject{Inputs: inputs, Lane: lane}
	markPlan(s, work)
	markUnwanted(s, work)
	return slices.ContainsFunc(work, Work.NeedsSaving)
}
