package lane

import (
	"slices"

	"gitgm/gitops"
	"gitgm/gitops/landed"
)

// markLandedLocally gives that state to each lane whose landing, as it stands, is among the unpushed commits of its base's local branch.
func markLandedLocally(r *gitops.Repo, lanes []*gitops.Lane) {
	at := slices.IndexFunc(lanes, func(l *gitops.Lane) bool { return l.OnBase() && l.IsLocalBranch() && len(l.History.Commits) > 0 })
	if at < 0 || len(lanes) == 1 {
		return
	}
	local := lanes[at]
	records, err := landed.Records(r, local.Head)
	if err != nil {
		return // the lanes stay open
	}
	unpushed := local.History.CommitSet()
	heads := map[gitops.OID]bool{}
	for _, record := range records {
		if unpushed[record.Commit] {
			heads[record.Head] = true
		}
	}
	for _, lane := range lanes {
		if heads[lane.Head] && !lane.OnBase() && lane.Base.ID == local.Base.ID {
			lane.State = gitops.LandedLocally
		}
	}
}
