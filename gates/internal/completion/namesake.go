package completion

import (
	"slices"

	"gitgm/gates/internal/gate"
	"gitgm/gates/ledger"
	"gitgm/gitops"
)

// OwnName returns a new name for a lane that lost a claim to another clone's branch of the same name, and "" for any other.
// Pushed as it is, that lane would take the winner's place on the remote.
func OwnName(events *ledger.Ledger, lane *gitops.Lane) string {
	releases, _ := ledger.Of[ledger.Release](events, lane)
	if !slices.ContainsFunc(releases, func(release ledger.Entry[ledger.Release]) bool {
		return release.Body.Cause == ledger.Lost && release.Body.To == lane.Branch
	}) {
		return ""
	}
	return lane.Branch + "-" + lane.Head.Short()
}

func renameAndPush(repo *gitops.Repo, lane *gitops.Lane, remote, name string) string {
	renamed := *lane
	renamed.Branch, renamed.Ref = name, "refs/heads/"+name
	push := PushCommand(repo, &renamed, gitops.Destination{Remote: remote, Branch: name}, gitops.FastForward)
	return "git branch -m -- " + gate.Quote(lane.Branch) + " " + gate.Quote(name) + " && " + push
}
