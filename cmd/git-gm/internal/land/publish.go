package land

import (
	"errors"
	"fmt"

	"gitgm/cmd/git-gm/internal/workflow"
	"gitgm/gates/phrase"
	"gitgm/gates/saving"
	"gitgm/gates/step"
	"gitgm/gitops"
	"gitgm/gitops/checkout"
	"gitgm/gitops/remotes"
)

// reflogAction is what the base's reflog says of a landing.
const reflogAction = "gm land"

func (r *round) pushes() bool { return r.target.remote != "" && !r.opts.NoPush }

func (r *round) hasHeldToPush() bool { return r.pushes() && r.target.held != "" }

// publish moves the base to the lanes' merge, and reports whether it stands there. Otherwise the lanes are left.
// The remote goes first, so that nothing has changed if it refuses.
func (r *round) publish(lanes []*candidate) (bool, error) {
	if len(lanes) == 0 && !r.hasHeldToPush() {
		if r.pushes() {
			r.followRemote(r.target.ID)
		}
		return true, nil
	}
	tip, err := r.commit(lanes)
	if err != nil {
		return false, err
	}
	r.report.Resolved = r.resolvedIn(lanes)
	move := r.moveLocal
	if r.pushes() {
		move = r.push
	}
	hasMoved, err := move(tip, lanes)
	if err != nil || !hasMoved {
		return false, err
	}
	r.report.Commit = tip
	r.report.Landed = names(lanes)
	for _, lane := range lanes {
		r.spent = append(r.spent, r.lanes.Find(lane.Name))
	}
	return true, nil
}

func (r *round) push(tip gitops.OID, lanes []*candidate) (bool, error) {
	t := r.target
	r.opts.Progress.begin("push", t.Name)
	// The gates have judged these commits, so git gm's own hook need not.
	err := remotes.Advance(r.repo, t.remote, t.Branch, t.ID, tip, []string{workflow.CheckpointVariable + "=1"})
	if refused, isRefused := errors.AsType[*remotes.RefusedError](err); isRefused {
		r.leaveRejected(lanes, refused)
		return false, nil
	}
	if errors.Is(err, remotes.ErrOvertaken) {
		return false, errMoved
	}
	if err != nil {
		return false, fmt.Errorf("%w\n%s", err, step.Say("once it answers").Run(r.opts.again()).Line())
	}
	r.report.Pushed = true
	r.followRemote(tip)
	return true, nil
}

func (r *round) leaveRejected(lanes []*candidate, refused *remotes.RefusedError) {
	r.report.OK = false
	r.report.Refusal = refused.Said
	if refused.ByOwnHook {
		next := step.Say("mend what it names, then").Run(r.opts.again())
		for _, lane := range lanes {
			r.leave(Left{Lane: lane.Name, Reason: Refused, Why: "this clone's pre-push hook stopped the push", Next: next})
		}
		return
	}
	r.report.Order = names(lanes)
	for _, lane := range lanes {
		r.leave(Left{
			Lane: lane.Name, Reason: Rejected, With: names(lane.needs),
			Why: fmt.Sprintf("%s refused to move %s", r.target.remote, r.target.Branch), Next: r.towardsPullRequest(lane),
		})
	}
}

func (r *round) towardsPullRequest(lane *candidate) step.Step {
	remote := r.target.remote
	to, err := remotes.DestinationOf(r.repo, lane.Lane)
	switch {
	case lane.IsRemote(), err == nil && to.ID == lane.Head:
		return step.Say("open a pull request from %s", lane.Branch)
	case err != nil, to.Branch == "", to.Remote == "", r.project.Inputs().IsLongLived(lane.Branch):
		name := "work/" + lane.Head.Short()
		return step.Say("open a pull request from %s, after", name).Run(step.Git("push", remote, string(lane.Head)+":"+gitops.LocalPrefix+name))
	}
	push := saving.PlainPush(r.repo, lane.Lane, to, remotes.DivergenceOf(r.repo, lane.Lane, to))
	return step.Say("open a pull request from %s, after", lane.Branch).Run(there(r.project, lane.Lane, push))
}

// followRemote brings the local branch up to the remote's, or says why it stays behind.
func (r *round) followRemote(tip gitops.OID) {
	t := r.target
	if t.local == "" || t.local == tip {
		return
	}
	isBehind, err := r.repo.IsAncestor(t.local, tip)
	if err == nil && !isBehind && r.isLeft(t.Branch) {
		return
	}
	if err == nil && !isBehind {
		r.notice("%s has %s of its own, which nobody asked to publish; to land that too: %s", t.Branch, phrase.Count(t.private, "commit"), r.again(t.Branch))
		return
	}
	if err == nil {
		err = checkout.AdvanceBranch(r.repo, t.Branch, t.local, tip, reflogAction)
	}
	// The git of a landing that was killed may have just done it.
	if now, _ := r.repo.BranchTip(t.Branch); err != nil && now != tip {
		r.notice("%s stays behind %s: %v; to bring it up: %s", t.Branch, t.Name, err, step.GM("update", t.Branch))
	}
}

// moveLocal lands in this clone alone. The branch cannot move without its checkout.
func (r *round) moveLocal(tip gitops.OID, lanes []*candidate) (bool, error) {
	t := r.target
	err := checkout.AdvanceBranch(r.repo, t.Branch, t.local, tip, reflogAction)
	if errors.Is(err, gitops.ErrRefMoved) {
		return false, errMoved
	}
	if blocked, isBlocked := errors.AsType[*checkout.InTheWayError](err); isBlocked {
		r.leaveWaiting(lanes, fmt.Sprintf("%s cannot move: %v", t.Branch, blocked), r.clearTheWay(blocked))
		return false, nil
	}
	if err != nil {
		return false, err
	}
	r.report.Base = t.Branch
	if t.remote != "" {
		r.notice("%s is not pushed; to push it: %s", t.Branch, r.pushLater())
	} else if remote := r.repo.Config().PushRemote(t.Branch); remote != "" {
		r.notice("%s is not pushed, since %s has no such branch; to publish it: %s", t.Branch, remote, step.Git("push", "-u", remote, t.Branch))
	}
	return true, nil
}

func (r *round) pushLater() step.Step {
	opts := r.opts
	opts.NoPush = false
	return step.GM("land", r.target.Branch).With(opts.flags()...)
}

// clearTheWay takes the checkout off the base. Its files stay as they are, and the branch is then free to move.
func (r *round) clearTheWay(blocked *checkout.InTheWayError) step.Step {
	w := blocked.Worktree
	again := r.opts.again()
	in := func(command step.Step) step.Step { return there(r.project, &gitops.Lane{Worktree: w}, command) }
	if w.Operation != "" {
		return step.Say("finish that first").Run(in(step.Git("status")))
	}
	if len(r.opts.Lanes) == 0 && !r.opts.All {
		again = r.again(r.lanes.Current.Name)
	}
	return step.Say("commit that, or make it a lane of its own").Run(in(step.Git("switch", "-c", "work/"+w.Head.Short())).Then(again))
}
