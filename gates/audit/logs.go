package audit

import (
	"slices"

	"gitgm/gates/internal/onlycopy"
	"gitgm/gitops"
	"gitgm/gitops/landed"
)

// addsOnlyLogs reports whether a snapshot is work that the branches have, with the logs that lay beside it. In doubt it is false.
func (a *auditor) addsOnlyLogs(snapshot gitops.Ref, branches []gitops.OID) bool {
	commits, err := a.repo.CommitsByID([]gitops.OID{snapshot.ID})
	if err != nil || len(commits) != 1 || len(commits[0].Parents) != 1 {
		return false
	}
	below := gitops.Ref{ID: commits[0].Parents[0]}
	changes, err := a.repo.DiffOnce(below.ID, snapshot.ID)
	isWork := func(change gitops.Change) bool { return change.Old.Exists() || !onlycopy.IsLog(change.Path) }
	if err != nil || slices.ContainsFunc(changes, isWork) {
		return false
	}
	return len(landed.OnlyCopies(a.repo, a.lanes.Base.ID, branches, []gitops.Ref{below})) == 0
}
