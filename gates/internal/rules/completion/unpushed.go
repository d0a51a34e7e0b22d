package completion

import (
	"fmt"
	"slices"

	"gitgm/gates/internal/gate"
	"gitgm/gates/phrase"
	"gitgm/gates/saving"
	"gitgm/gates/step"
	"gitgm/gitops"
	"gitgm/gitops/remotes"
)

// Unpushed is the rule for commits that exist in this clone alone.
var Unpushed = &gate.Rule{
	ID: "completion/unpushed", Standard: gate.Error, Strict: gate.Error,
	Summary: "Commits are on no remote, or on no branch, when the lane is called done. On a long-lived branch it is a warning in standard.",
	Why:     "An agent's sandbox or worktree is thrown away when it ends, and unpushed commits go with it.",
	Example: "An agent commits on a new branch that has no upstream, and stops.",
	WaysOut: []step.Step{
		step.Say("Push the branch; the finding prints the command."),
		step.Join(step.Say("On a long-lived branch, move the work to a branch of its own, or publish it on purpose: "), step.GM("checkpoint", "--push"), step.Say(".")),
		step.Say("Set push: false in .gm.yml where a commit is enough."),
	},
}

func unpushed(s *gate.Subject) ([]gate.Finding, error) {
	lane := s.Lane
	if lane.Head == "" || lane.Worktree.Operation != "" || s.Policy.Submitted {
		return nil, nil
	}
	to, err := remotes.DestinationOf(s.Repo, lane)
	// A pull request, or a part of a branch, is nothing that this clone could push.
	isUnpushable := s.View == gate.Commits && (to.Branch == "" || lane.Ref == "")
	if err != nil || isUnpushable {
		return nil, err
	}
	if !s.Config.Push {
		to.Remote = ""
		to.Choices = nil
	}
	commits, err := unpushedCommits(s, &to)
	own := commits
	if err == nil && s.Owns != nil {
		own, err = ownCommits(s, slices.Clone(commits))
	}
	if err != nil || len(own) == 0 {
		return nil, err
	}
	finding := pushFinding(s, to, phrase.Count(len(own), "commit"))
	if isLongLived(s) && !s.Config.Strict() && s.Config.Rules[Unpushed.ID] == "" {
		finding.Level = gate.Warning
	}
	if to.Remote == "" {
		return []gate.Finding{finding}, nil
	}
	// The push that this rule advises must be one that a checkpoint would make.
	refusal, err := saving.CheckCommits(s, commits)
	if refusal != nil {
		finding.Message += "; " + refusal.Error()
		finding.Next = refusal.Next
	}
	if err != nil {
		finding.Next = step.GM("checkpoint", "--no-files")
	}
	return []gate.Finding{finding}, err
}

func isLongLived(s *gate.Subject) bool { return s.Lane.OnBase() || s.IsLongLived(s.Lane.Branch) }

// unpushedCommits lists the commits that are not where they must be. It brings the destination up to date if it had to ask.
func unpushedCommits(s *gate.Subject, to *remotes.Destination) ([]gitops.Commit, error) {
	lane := s.Lane
	if to.Remote == "" && len(to.Choices) == 0 {
		if to.Branch != "" || lane.State == gitops.Merged {
			return nil, nil
		}
		return remotes.Unreferenced(s.Repo, lane.Head)
	}
	byLane, err := remotes.Unpushed(s.Repo, lane)
	// With no tracking branch, a push leaves no trace here, and only the remote knows of it.
	mustAsk := !to.Tracked && to.Branch != "" && to.Remote != ""
	if err != nil || len(byLane[lane.Name]) == 0 || !mustAsk {
		return byLane[lane.Name], err
	}
	to.ID, err = remotes.Ask(s.Repo, *to)
	if err != nil {
		return nil, &gate.Obstacle{
			Cause: fmt.Errorf("this clone keeps no record of pushes to %s, and %w", to.Branch, err),
			Next:  step.Say("once it can be reached").Run(step.GM("checkpoint", "--no-files")),
		}
	}
	if to.ID == lane.Head {
		return nil, nil
	}
	byLane, err = remotes.Unpushed(s.Repo, lane)
	return byLane[lane.Name], err
}

// ownCommits keeps the commits that change one of the agent's paths.
func ownCommits(s *gate.Subject, commits []gitops.Commit) ([]gitops.Commit, error) {
	changes, err := s.Repo.CommitChanges(commits)
	return slices.DeleteFunc(commits, func(c gitops.Commit) bool {
		return !slices.ContainsFunc(gitops.Paths(changes[c.ID]), s.Owns)
	}), err
}

func pushFinding(s *gate.Subject, to remotes.Destination, commits string) gate.Finding {
	finding := gate.Finding{Rule: Unpushed.ID, Message: commits + " on no remote"}
	if to.Branch == "" {
		finding.Message = "HEAD is detached, with " + finding.Message
		finding.Next = step.Git("switch", "-c", "work/"+s.Lane.Head.Short())
		if to.Remote == "" && len(to.Choices) == 0 {
			finding.Message = fmt.Sprintf("HEAD is detached, with %s on no branch", commits)
		} else if to.Remote != "" {
			finding.Next = finding.Next.Then(saving.PlainPush(s.Repo, s.Lane, to, remotes.FastForward))
		}
		return finding
	}
	if to.Remote == "" {
		finding.Next = saving.ChooseRemote(to.Choices)
		return finding
	}
	if isLongLived(s) {
		finding.Message += "; " + to.Branch + " is long-lived, and is not pushed unasked"
		finding.Next = pushAside(s, to.RemoteName())
		return finding
	}
	if name := saving.OwnName(s.Inputs, s.Lane); name != "" {
		finding.Message += "; another clone's " + to.Branch + " won this lane's item"
		finding.Next = saving.RenameAndPush(s.Repo, s.Lane, to.Remote, name)
		return finding
	}
	divergence := remotes.DivergenceOf(s.Repo, s.Lane, to)
	finding.Next = saving.PlainPush(s.Repo, s.Lane, to, divergence)
	switch divergence {
	case remotes.Rewritten:
		finding.Message += fmt.Sprintf("; %s has the branch as it was before a rebase or an amend", to.RemoteName())
	case remotes.Overtaken:
		finding.Message += fmt.Sprintf("; %s has commits on this branch that the lane lacks", to.RemoteName())
	}
	return finding
}

// pushAside publishes a long-lived branch's commits under a new name, and leaves the remote's branch where it is.
func pushAside(s *gate.Subject, remote string) step.Step {
	name := "work/" + s.Lane.Head.Short()
	// Claims follow a switch only from the base.
	hasClaim := s.Claims.HasAny(s.Lane)
	if s.Lane.Worktree.Path == s.Repo.Root && (s.Lane.OnBase() || !hasClaim) {
		return step.Git("switch", "-c", name).Then(step.Git("push", "-u", remote, "HEAD"))
	}
	return step.Git("push", remote, s.Lane.Head.Short()+":refs/heads/"+name)
}
