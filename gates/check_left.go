package gates

import (
	"errors"
	"fmt"

	"gitgm/gates/internal/gate"
	"gitgm/gates/internal/rules/completion"
	"gitgm/gates/phrase"
	"gitgm/gates/saving"
	"gitgm/gates/step"
	"gitgm/gitops"
	"gitgm/gitops/lane"
	"gitgm/gitops/reflog"
	"gitgm/gitops/remotes"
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
	reflog.StashEntry
	Branch string
	// Worktree is where to take it back, unless its branch is checked out elsewhere.
	Worktree string
}

// CheckLeft judges such work by the completion gate's rules. The next steps work in the project's worktree.
func (p *Project) CheckLeft(left LeftWork) ([]Finding, error) {
	findings, err := p.leftBranches(left.Branches)
	for _, tip := range left.Detached {
		next, errNext := p.saveOnNewBranch(tip)
		err = errors.Join(err, errNext)
		findings = append(findings, p.asCompletion(&gitops.Lane{Name: tip.Short(), Head: tip}, Finding{
			Rule: completion.Unpushed.ID, Next: next,
			Message: "commit " + tip.Short() + " was made on a detached HEAD, and is on no branch",
		})...)
	}
	for i, stash := range left.Stashes {
		found, errStash := p.leftStash(stash, i == 0)
		findings = append(findings, found...)
		err = errors.Join(err, errStash)
	}
	return findings, err
}

func (p *Project) asCompletion(lane *gitops.Lane, finding Finding) []Finding {
	subject := gate.NewSubject(p.inputs, gate.Commits, lane, nil, nil)
	return Waive(subject, Grade(subject, completion.Gate, []Finding{finding})).Findings
}

func (p *Project) leftBranches(branches []string) ([]Finding, error) {
	if len(branches) == 0 {
		return nil, nil
	}
	opts := p.laneOpts
	opts.All = true
	opts.Ignore = nil
	lanes, err := lane.Find(p.Repo(), opts)
	if err != nil {
		return nil, err
	}
	var findings []Finding
	for _, branch := range branches {
		lane := lanes.Find(branch)
		if lane == nil {
			continue
		}
		subject := p.LaneSubject(lane, nil)
		subject.Stage = Stopping
		for _, finding := range Judge(subject, []gate.Gate{completion.Gate}).Findings {
			if finding.Rule == completion.Stash.ID {
				continue // it may be anyone's
			}
			finding.Message = "on the branch " + branch + ": " + finding.Message
			findings = append(findings, finding)
		}
	}
	return findings, nil
}

// saveOnNewBranch is the command that gives a commit a branch, and pushes that if a checkpoint would.
func (p *Project) saveOnNewBranch(tip gitops.OID) (step.Step, error) {
	branch := "work/" + tip.Short()
	create := step.Git("branch", branch, tip.Short())
	lane := &gitops.Lane{Name: branch, Branch: branch, Ref: "refs/heads/" + branch, Head: tip}
	to, err := remotes.DestinationOf(p.Repo(), lane)
	if err != nil || to.Remote == "" || !p.Config().Push {
		return create, err
	}
	err = saving.CheckPush(p.Alone(lane))
	// Once it has a branch, the gate says what keeps that from a push.
	if _, isUnsafe := errors.AsType[*saving.UnsafePush](err); isUnsafe {
		return create, nil
	}
	if err != nil {
		return create, err
	}
	return create.Then(step.Git("push", "-u", to.RemoteName(), lane.Ref+":"+lane.Ref)), nil
}

// leftStash names a command only for the newest: taking one back gives the older ones other numbers.
func (p *Project) leftStash(stash LeftStash, isNewest bool) ([]Finding, error) {
	paths, err := reflog.StashPaths(p.Repo(), stash.StashEntry)
	if err != nil {
		return nil, err
	}
	owner, err := lane.OfBranch(p.Repo(), stash.Branch)
	if err != nil {
		return nil, err
	}
	worktree := stash.Worktree
	if owner != nil && owner.Worktree.Path != "" {
		worktree = owner.Worktree.Path
	}
	restore := step.Git("stash", "pop", stash.Name)
	switch {
	case owner == nil:
		owner = &gitops.Lane{Name: stash.On.Short(), Head: stash.On}
		restore = step.Git("stash", "branch", "work/"+stash.ID.Short(), stash.Name)
	case owner.Worktree.Path == "":
		restore = step.Git("switch", "--", stash.Branch).Then(restore)
	}
	restore = gate.In(p.Repo(), worktree, restore)
	if !isNewest {
		restore = step.Join(step.Git("stash", "list"), step.Say(" shows its number by then"))
	}
	return p.asCompletion(owner, Finding{
		Rule: completion.Stash.ID, Message: fmt.Sprintf("%s holds changes to %s", stash.Name, phrase.Some(paths)),
		Next: step.Say("drop it if it is not needed, or take it back").Run(restore),
	}), nil
}
