package runner

import (
	"errors"
	"fmt"

	"gitgm/cmd/git-gm/internal/process"
	"gitgm/cmd/git-gm/internal/runner/brief"
	"gitgm/cmd/git-gm/internal/workflow"
	"gitgm/gates"
	"gitgm/gates/ledger"
	"gitgm/gates/ledgersync"
	"gitgm/gitops"
	"gitgm/gitops/binding"
	"gitgm/gitops/checkout"
	"gitgm/gitops/lane"
	"gitgm/prd"
)

// begin gets the item's lane and claim: those that an earlier run left, or new ones. It returns what stands in the way, if anything does.
func (j *job) begin(v *view) (obstacle string, err error) {
	claim, claimed := v.claims[j.item.ID]
	j.lane = v.feeders[j.item.ID]
	if making := j.memo.Making; making != nil && j.lane == nil {
		if err := j.settleMaking(v, *making); err != nil {
			return "", err
		}
	}
	switch {
	case claimed && (j.lane == nil || claim.LaneID != j.lane.ID):
		j.lane = nil
		return fmt.Sprintf("the lane %s has claimed it", claim.LaneName()), nil
	case j.lane == nil:
		return j.makeLane(v)
	}
	j.resumed = true
	if err := j.reclaimWorktree(v.Repo(), j.lane, j.item.ID); err != nil || claimed {
		j.holdsClaim = claimed
		return "", err
	}
	opts := j.startOptions()
	if earlier, _ := ledger.Of[ledger.Claim](v.Ledger(), j.lane); len(earlier) > 0 {
		opts.Since = earlier[0].Body.Commit
	}
	v.release()
	started, err := workflow.Start(j.ctx, j.where(j.lane.Worktree.Path), opts)
	if err != nil {
		return "", err
	}
	j.holdsClaim = started.OK
	return started.Message, nil
}

func (j *job) startOptions() workflow.StartOptions {
	return workflow.StartOptions{Item: j.item.ID, AssumeIndependent: j.AssumeIndependent, ClaimedOnly: true, KeepConflict: true}
}

// settleMaking deals with a lane whose making a kill cut short: one that got the claim is taken up, and any less is removed.
func (j *job) settleMaking(v *view, making place) error {
	v.release()
	repo := v.Repo()
	made := lane.BranchLane(repo, making.Branch)
	if claim, claimed := v.claims[j.item.ID]; claimed && made != nil && claim.LaneID == made.ID {
		j.lane = made
		return nil
	}
	return j.undoMaking(v.Project, making)
}

func (r *run) undoMaking(p *gates.Project, making place) error {
	repo := p.Repo()
	lane := lane.BranchLane(repo, making.Branch)
	if lane == nil {
		return nil
	}
	// Someone may have made a lane of that name since, or begun to work in this one.
	if p.Claims().HasAny(lane) {
		return nil
	}
	worktrees, err := repo.Worktrees()
	if err != nil {
		return err
	}
	for _, w := range worktrees {
		isMade := w.Path == making.Dir
		isOnBranch := w.Branch == making.Branch
		if !w.IsCheckedOut() || !isMade && !isOnBranch {
			continue
		}
		if isMade != isOnBranch || workflow.CheckRemovable(repo, w) != nil {
			return nil //nolint:nilerr // it is in use, so the item gets another
		}
	}
	tip, err := repo.BranchTip(r.Into)
	if err == nil {
		err = checkout.UndoAddLane(repo, making.Dir, making.Branch, tip)
	}
	repo.Refresh()
	return err
}

func (j *job) makeLane(v *view) (obstacle string, err error) {
	var making place
	if making.Dir, making.Branch, err = checkout.NextNames(v.Repo(), workflow.LaneBranchPrefix, j.item.ID); err != nil {
		return "", err
	}
	j.memo = memo{Subject: j.memo.Subject, Making: &making, Handoff: j.memo.Handoff}
	if err := j.remember(); err != nil {
		return "", err
	}
	opts := j.startOptions()
	opts.Worktree = true
	started, err := j.start(v, opts)
	if err != nil {
		return "", err
	}
	if started.OK {
		j.lane = started.Claimant()
		j.holdsClaim = true
		err = j.tie(j.lane, j.item.ID, false)
	}
	if len(started.BuildsOn) > 0 && len(started.Notices) > 0 {
		j.memo.Handoff = brief.List(started.Notices)
	}
	j.memo.Making = nil
	return started.Message, errors.Join(err, j.remember())
}

// start spares a second look where the scheduler's is still current, and no remote has a say.
func (j *job) start(v *view, opts workflow.StartOptions) (*workflow.Started, error) {
	if v.unlock != nil && !ledgersync.IsAuto(v.Project) {
		if !workflow.ShouldFetch(v.Project, v.plan, j.item, opts) {
			defer v.release()
			return workflow.StartUnderLock(v.Project, opts)
		}
	}
	v.release()
	return workflow.Start(j.ctx, j.where(j.home), opts)
}

func (r *run) tie(lane *gitops.Lane, label string, prepared bool) error {
	return binding.Write(r.repo, lane, binding.RunBinding{Into: r.Into, Label: label, Settings: r.checkout, Plan: r.home, Push: r.Push, Prepared: prepared})
}

// reclaimWorktree finds the worktree of an earlier run's lane, or makes it again.
func (r *run) reclaimWorktree(repo *gitops.Repo, lane *gitops.Lane, label string) error {
	worktrees, err := repo.Worktrees()
	if err != nil {
		return err
	}
	for _, w := range worktrees {
		if tie, tied := binding.OfWorktree(w.GitDir); tied && tie.Branch == lane.Branch {
			lane.Worktree = w
			return r.tie(lane, label, tie.Prepared)
		}
	}
	switch {
	case lane.Worktree.Path == r.checkout || lane.Worktree.GitDir == repo.CommonDir:
		return &halt{result: Waiting, reason: fmt.Sprintf("its branch %s is checked out in %s: switch that to another branch", lane.Branch, lane.Worktree.Path)}
	case lane.Worktree.Path == "":
		if err := checkout.RestoreWorktree(repo, lane, label); err != nil {
			return err
		}
	}
	return r.tie(lane, label, false)
}

// setUp runs the setup command, once in each worktree.
func (r *run) setUp(item prd.Item, lane *gitops.Lane, label string) error {
	if tie, _ := binding.OfWorktree(lane.Worktree.GitDir); tie.Prepared || r.settings.Setup == "" {
		return nil
	}
	script, err := process.EveryLine(r.settings.Setup)
	if err != nil {
		return fmt.Errorf(".gm.yml: cannot read the setup command: %w", err)
	}
	t, err := r.runTool(call{item: item.ID, role: "setup", line: script, lane: lane, doing: "setting its worktree up"}, item)
	switch {
	case err != nil:
		return err
	case t.Stopped:
		return errInterrupted
	case t.failure != "":
		return &halt{result: Failed, reason: "the setup command " + t.failure + t.lastLine(), log: t.log}
	}
	return r.tie(lane, label, true)
}

// removeLane removes a lane that holds nothing which the integration branch lacks. It reports whether it did, and what was in the way.
// Save makes its worktree fit to remove, or fails.
func (r *run) removeLane(own *gitops.Lane, label string, save func() error) (removed bool, err error) {
	if merged, _ := r.repo.IsAncestor(gitops.OID(own.Ref), gitops.OID("refs/heads/"+r.Into)); !merged || own.Worktree.Path == r.checkout {
		return false, nil
	}
	if r.Push {
		r.publishing.Lock()
		err = r.look(r.checkout, func(p *gates.Project) error {
			if now := lane.BranchLane(p.Repo(), own.Branch); now != nil && r.publish(p) {
				r.unpublish(p, now)
			}
			return nil
		})
		r.publishing.Unlock()
	}
	if err == nil && own.Worktree.Path != "" {
		err = errors.Join(r.keepLeftCommits(own), save())
	}
	if err == nil {
		// Git fails on a worktree that another git is making or removing.
		var unlock func()
		unlock, err = workflow.LockClaims(r.repo)
		if err == nil {
			defer unlock()
			err = checkout.RemoveLane(r.repo, own)
		}
	}
	if err != nil {
		return false, err
	}
	return true, binding.Remove(r.repo, r.Into, label)
}
