package gates

import (
	"errors"
	"fmt"
	"strings"

	"gitgm/gates/internal/completion"
	"gitgm/gates/internal/gate"
	"gitgm/gitops"
)

// LeftWork is what an agent made, and that no worktree shows any more.
type LeftWork struct {
	// Branches are checked out nowhere, and hold its commits.
	Branches []string
	// Detached are the last commits of the detached HEADs that it left.
	Detached []gitops.OID
	Stashes  []LeftStash
}

// LeftStash is a stash, and the branch that it was made on: "" for a detached HEAD.
type LeftStash struct {
	gitops.StashEntry
	Branch string
}

// CheckLeft holds such work to the completion gate's rules. The next steps work in the project's worktree.
func (p *Project) CheckLeft(left LeftWork) ([]Finding, error) {
	findings, err := p.leftBranches(left.Branches)
	for _, tip := range left.Detached {
		lane := &gitops.Lane{Name: tip.Short(), Head: tip}
		findings = append(findings, p.asCompletion(lane, Finding{
			Rule: completion.Unpushed.ID, Next: p.saveOnNewBranch(tip),
			Message: "commit " + tip.Short() + " was made on a detached HEAD, and is on no branch",
		})...)
	}
	for _, stash := range left.Stashes {
		found, errStash := p.leftStash(stash)
		findings = append(findings, found...)
		err = errors.Join(err, errStash)
	}
	return findings, err
}

func (p *Project) asCompletion(lane *gitops.Lane, finding Finding) []Finding {
	subject := p.newSubject(gate.Commits, lane, nil, nil)
	return p.waive(lane, p.settle(subject, completion.Gate, []Finding{finding})).Findings
}

func (p *Project) leftBranches(branches []string) ([]Finding, error) {
	if len(branches) == 0 {
		return nil, nil
	}
	opts := p.laneOptions()
	opts.All = true
	opts.Ignore = nil
	lanes, err := p.Repo().Lanes(opts)
	if err != nil {
		return nil, err
	}
	var findings []Finding
	for _, branch := range branches {
		lane := lanes.Find(branch)
		if lane == nil {
			continue
		}
		subject := p.laneSubject(lane, nil)
		subject.Stage = Stopping
		for _, finding := range p.judge(subject, []gate.Gate{completion.Gate}) {
			if finding.Rule == completion.Stash.ID {
				continue // it may be anyone's
			}
			if finding.Rule == completion.Unpushed.ID && p.IsLongLived(branch) {
				finding.Next = p.saveOnNewBranch(lane.Head)
			}
			finding.Message = "on the branch " + branch + ": " + finding.Message
			findings = append(findings, finding)
		}
	}
	return findings, nil
}

// saveOnNewBranch is the command that saves a commit without a checkout, and moves no branch that exists.
func (p *Project) saveOnNewBranch(tip gitops.OID) string {
	branch := "work/" + tip.Short()
	var steps []string
	if p.Repo().BranchLane(branch) == nil {
		steps = append(steps, fmt.Sprintf("git branch %s %s", branch, tip.Short()))
	}
	config, _ := p.Repo().Config()
	if remote := config.PushRemote(branch); remote != "" && p.Config().Push {
		steps = append(steps, fmt.Sprintf("git push -u %s refs/heads/%[2]s:refs/heads/%[2]s", Quote(remote), branch))
	}
	return strings.Join(steps, " && ")
}

func (p *Project) leftStash(stash LeftStash) ([]Finding, error) {
	paths, err := p.Repo().StashPaths(stash.StashEntry)
	if err != nil {
		return nil, err
	}
	name := Quote(stash.Name)
	restore := "git stash pop " + name
	lane := p.Repo().BranchLane(stash.Branch)
	switch {
	case lane == nil:
		lane = &gitops.Lane{Name: stash.On.Short(), Head: stash.On}
		restore = fmt.Sprintf("git stash branch work/%s %s", stash.ID.Short(), name)
	case lane.Worktree.Path == "":
		restore = "git switch -- " + Quote(stash.Branch) + " && " + restore
	case lane.Worktree.Path != p.Repo().Root:
		restore = "git -C " + Quote(lane.Worktree.Path) + " stash pop " + name
	}
	return p.asCompletion(lane, Finding{
		Rule: completion.Stash.ID, Message: fmt.Sprintf("%s holds changes to %s", stash.Name, Some(paths)),
		Next: "drop it if it is not needed, or take it back: " + restore,
	}), nil
}
