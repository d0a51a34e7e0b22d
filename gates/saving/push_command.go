package saving

import (
	"slices"
	"strings"

	"gitgm/gates/internal/gate"
	"gitgm/gates/ledger"
	"gitgm/gates/step"
	"gitgm/gitops"
	"gitgm/gitops/remotes"
)

// OwnName returns a new name for a lane that lost a claim to another clone's branch of the same name, and "" for any other.
// Pushed as it is, that lane would take the winner's place on the remote.
func OwnName(s *gate.Inputs, lane *gitops.Lane) string {
	if lane.OnBase() || IsShared(s, lane.Branch) {
		return ""
	}
	releases, _ := ledger.Of[ledger.Release](s.Ledger, lane) // the ledger gate reports a failure
	if !slices.ContainsFunc(releases, func(release ledger.Entry[ledger.Release]) bool {
		return release.Body.Cause == ledger.Lost && release.Body.To == lane.Branch
	}) {
		return ""
	}
	return lane.Branch + "-" + lane.Head.Short()
}

// IsShared reports whether a branch is one with its namesakes in other clones: a long-lived one, or one that follows the remote's.
func IsShared(s *gate.Inputs, branch string) bool {
	return s.IsLongLived(branch) || s.Repo.Config().Get("branch."+branch+".merge") == "refs/heads/"+branch
}

// PushCommand is what gets a lane to its destination, under its OwnName if it needs one.
func PushCommand(s *gate.Inputs, lane *gitops.Lane, to remotes.Destination, divergence remotes.Divergence) step.Step {
	if name := OwnName(s, lane); name != "" {
		return RenameAndPush(s.Repo, lane, to.Remote, name)
	}
	return PlainPush(s.Repo, lane, to, divergence)
}

// RenameAndPush gives the lane's branch a new name, and pushes it under that.
func RenameAndPush(repo *gitops.Repo, lane *gitops.Lane, remote, name string) step.Step {
	renamed := *lane
	renamed.Branch = name
	renamed.Ref = "refs/heads/" + name
	push := PlainPush(repo, &renamed, remotes.Destination{Remote: remote, Branch: name}, remotes.FastForward)
	return step.Git("branch", "-m", "--", lane.Branch, name).Then(push)
}

// PlainPush gets a lane to its destination under its present name.
// It never names the branch alone, which push.default may send to an upstream of another name.
func PlainPush(repo *gitops.Repo, lane *gitops.Lane, to remotes.Destination, divergence remotes.Divergence) step.Step {
	pulled := to.Branch
	switchTo := step.Git("switch", to.Branch)
	// Such a name would be an option, or a forced refspec.
	if strings.IndexAny(to.Branch, "-+") == 0 {
		pulled = "refs/heads/" + to.Branch
		switchTo = step.Git("switch", "--", to.Branch)
	}
	refspec := "HEAD"
	var before step.Step
	if lane.Worktree.Path == "" && divergence == remotes.Overtaken {
		before = switchTo
	} else if lane.Worktree.Path == "" {
		refspec = lane.Ref + ":" + lane.Ref
	}
	push := step.Git("push")
	if divergence == remotes.Rewritten && !lane.OnBase() {
		push = push.With("--force-with-lease=" + to.Branch + ":" + to.ID.Short())
	} else if divergence != remotes.FastForward {
		pull := step.Git("pull", "--rebase")
		if len(ChangedFiles(lane)) > 0 {
			pull = pull.With("--autostash")
		}
		before = before.Then(pull.With(to.RemoteName(), pulled))
	}
	if !to.HasUpstream {
		push = push.With("-u")
	}
	return gate.In(repo, lane.Worktree.Path, before.Then(push.With(to.RemoteName(), refspec)))
}

// ChangedFiles lists the tracked files with uncommitted changes, which stop a rebase.
func ChangedFiles(lane *gitops.Lane, except ...gitops.UncommittedState) []string {
	except = append(except, gitops.Untracked, gitops.NestedRepository, gitops.DirtySubmodule)
	return gitops.UncommittedPaths(slices.DeleteFunc(slices.Clone(lane.Uncommitted), func(p gitops.Uncommitted) bool { return slices.Contains(except, p.State) }))
}

// ChooseRemote is the advice for a clone with several remotes, of which none is known to be the user's own.
func ChooseRemote(choices []string) step.Step {
	choose := step.Git("config", "remote.pushDefault", "NAME").Then(step.GM("checkpoint", "--no-files"))
	return step.Say("say which of %s is yours", strings.Join(choices, ", ")).Run(choose)
}
