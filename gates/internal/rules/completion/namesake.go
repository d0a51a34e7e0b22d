package completion

import (
	"slices"

	"gitgm/gates/internal/gate"
	"gitgm/gates/ledger"
	"gitgm/gates/step"
	"gitgm/gitops"
	"gitgm/gitops/remotes"
)

// OwnName returns a new name for a lane that lost a claim to another clone's branch of the same name, and "" for any other.
// Pushed as it is, that lane would take the winner's place on the remote.
func OwnName(s *gate.Scene, lane *gitops.Lane) string {
	if lane.OnBase() || IsShared(s, lane.Branch) {
		return ""
	}
	releases, _ := ledger.Of[ledger.Release](s.Ledger, lane)
	if !slices.ContainsFunc(releases, func(release ledger.Entry[ledger.Release]) bool {
		return release.Body.Cause == ledger.Lost && release.Body.To == lane.Branch
	}) {
		return ""
	}
	return lane.Branch + "-" + lane.Head.Short()
}

// IsShared reports whether a branch is one with its namesakes in other clones: a long-lived one, or one that follows the remote's.
func IsShared(s *gate.Scene, branch string) bool {
	config, _ := s.Repo.Config()
	return s.IsLongLived(branch) || config.Get("branch."+branch+".merge") == "refs/heads/"+branch
}

// PushCommand is what gets a lane to its destination, under its OwnName if it needs one.
func PushCommand(s *gate.Scene, lane *gitops.Lane, to remotes.Destination, divergence remotes.Divergence) step.Step {
	if name := OwnName(s, lane); name != "" {
		return renameAndPush(s.Repo, lane, to.Remote, name)
	}
	return plainPush(s.Repo, lane, to, divergence)
}

func renameAndPush(repo *gitops.Repo, lane *gitops.Lane, remote, name string) step.Step {
	renamed := *lane
	renamed.Branch = name
	renamed.Ref = "refs/heads/" + name
	push := plainPush(repo, &renamed, remotes.Destination{Remote: remote, Branch: name}, remotes.FastForward)
	return step.Git("branch", "-m", "--", lane.Branch, name).Then(push)
}
