package runner

import (
	"fmt"

	"gitgm/cmd/git-gm/internal/runner/brief"
	"gitgm/cmd/git-gm/internal/workflow"
	"gitgm/gates/ledger"
	"gitgm/gates/ledgersync"
	"gitgm/gates/step"
	"gitgm/gitops"
	"gitgm/gitops/lane"
)

// claim gets the item's lane and claim: those that an earlier run left, or new ones. It returns what stands in the way, if anything does.
func (j *job) claim(status *planStatus) (obstacle string, err error) {
	earlier, err := j.earlierLane(status)
	if err != nil {
		return "", err
	}
	claim, claimed := status.claims[j.item.ID]
	if claimed && (earlier == nil || claim.LaneID != earlier.ID) {
		return fmt.Sprintf("the lane %s has claimed it", claim.LaneName()), nil
	}
	if earlier == nil {
		return j.claimInNewLane(status)
	}
	if !claimed && j.wasForOtherTask(status, earlier) {
		return fmt.Sprintf("the lane %s was made for an earlier task with this id; to give that up: %s", earlier.Name, step.GM("drop", earlier.Name)), nil
	}
	j.lane = j.run.laneFor(j.item.ID, earlier)
	j.resumed = true
	j.hasClaim = claimed
	if err := j.lane.reattach(status.project.Repo()); err != nil || claimed {
		return "", err
	}
	return j.claimAgain(status)
}

// wasForOtherTask reports whether another tool has given the item's id to it since a lane was made for that id.
func (j *job) wasForOtherTask(status *planStatus, made *gitops.Lane) bool {
	last, found, _ := ledger.Latest[ledger.Claim](status.project.Ledger(), made) // the start reports a failure
	return j.item.OfTool && found && !last.Body.IsStillAtWork(ledger.TaskOf(j.item))
}

// earlierLane returns the lane that an earlier run left for the item, or nil.
// If a kill cut the making of one short, that counts once it has the claim, and is otherwise removed.
func (j *job) earlierLane(status *planStatus) (*gitops.Lane, error) {
	bound := status.lanes[j.item.ID]
	if bound != nil || j.state.NewLane == nil {
		return bound, nil
	}
	status.lock.release()
	made, err := lane.OfBranch(status.project.Repo(), j.state.NewLane.Branch)
	if err != nil {
		return nil, err
	}
	claim, claimed := status.claims[j.item.ID]
	if claimed && made != nil && claim.LaneID == made.ID {
		return made, nil
	}
	return nil, removeHalfMade(status.project, *j.state.NewLane, j.run.opts.Into)
}

// claimAgain claims the item in the lane that gave it up when an earlier run ended.
func (j *job) claimAgain(status *planStatus) (obstacle string, err error) {
	opts := j.startOptions()
	earlier, _ := ledger.Of[ledger.Claim](status.project.Ledger(), j.lane.Lane) // the start reports a failure
	if len(earlier) > 0 {
		opts.Since = earlier[0].Body.Commit
	}
	status.lock.release()
	started, err := workflow.Start(j.run.ctx, j.run.projectOptions(j.lane.Worktree.Path), opts)
	if err != nil {
		return "", err
	}
	j.hasClaim = started.OK
	return started.Message, nil
}

// claimInNewLane saves the lane's names first, so that the next run can find it if this one is killed before it is bound.
func (j *job) claimInNewLane(status *planStatus) (obstacle string, err error) {
	names, err := nextLaneNames(status.project.Repo(), j.item.ID)
	if err != nil {
		return "", err
	}
	j.state = itemState{Subject: j.state.Subject, NewLane: names, Handoff: j.state.Handoff}
	if err := j.saveState(); err != nil {
		return "", err
	}
	started, err := j.startInNewLane(status)
	if err != nil {
		return "", err
	}
	if started.OK {
		j.lane = j.run.laneFor(j.item.ID, started.Claimant())
		j.hasClaim = true
		if err := j.lane.bind(false); err != nil {
			return "", err
		}
	}
	if len(started.BuildsOn) > 0 && len(started.Notices) > 0 {
		j.state.Handoff = brief.List(started.Notices)
	}
	j.state.NewLane = nil
	return started.Message, j.saveState()
}

// startInNewLane spares opening the project again where the scheduler's is still current, and no remote has a say.
func (j *job) startInNewLane(status *planStatus) (*workflow.Started, error) {
	opts := j.startOptions()
	opts.Worktree = true
	p := status.project
	if status.lock.isTaken() && !ledgersync.IsAuto(p) && !workflow.ShouldFetch(p, status.plan, j.item, opts) {
		defer status.lock.release()
		return workflow.StartUnderLock(p, opts)
	}
	status.lock.release()
	return workflow.Start(j.run.ctx, j.run.projectOptions(j.run.planDir), opts)
}

func (j *job) startOptions() workflow.StartOptions {
	return workflow.StartOptions{Item: j.item.ID, AssumeIndependent: j.run.opts.AssumeIndependent, ClaimedOnly: true, KeepConflict: true}
}

func (j *job) releaseClaim() {
	opts := workflow.ReleaseOptions{Item: j.item.ID, Force: true}
	if _, err := workflow.Release(j.run.ctx, j.run.projectOptions(j.run.planDir), opts); err != nil {
		j.run.progress.Notice("%s keeps its claim: %v", j.item.ID, err)
	}
}
