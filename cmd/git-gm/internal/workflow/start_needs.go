package workflow

import (
	"fmt"
	"slices"

	"gitgm/gates"
	"gitgm/gates/claims"
	"gitgm/gates/ledgersync"
	"gitgm/gates/phrase"
	"gitgm/gates/step"
	"gitgm/gitops"
	"gitgm/gitops/remotes"
	"gitgm/prd"
)

// ShouldFetch reports whether the remote may know better what became of an item's work, or of that which it starts from.
func ShouldFetch(p *gates.Project, plan *prd.Plan, item prd.Item, opts StartOptions) bool {
	states := p.Claims().States(plan)
	isUnsure := func(need claims.Need) bool { return need.FetchMayTell() }
	return states[item.ID].FetchMayTell() || slices.ContainsFunc(states.Needs(plan, item, opts.waveOptions(p)), isUnsure)
}

// fetch fetches the remote's branches. If that fails, the start goes by what this clone has.
func (s *Started) fetch(p *gates.Project, plan *prd.Plan) {
	remote, err := ledgersync.Remote(p, "")
	if err != nil {
		return
	}
	if err := p.Claims().Tracker().Fetch(remote, p.Claims().States(plan)); err != nil {
		s.Notices = append(s.Notices, fmt.Sprintf("cannot fetch from %s, so finished work is taken as this clone last saw it", remote))
	}
}

// noteNeeds notes the finished work that the item starts from. It refuses if some that the item cannot do without is out of reach.
func (s *Started) noteNeeds(p *gates.Project, needs []claims.Need) Refusal {
	for _, need := range needs {
		isOutOfReach := need.State == claims.Finished && need.Commit == ""
		switch {
		case isOutOfReach && need.IsFirm():
			return refuseOutOfReach(p, need)
		case isOutOfReach, need.Cause == claims.Untraceable:
			s.Notices = append(s.Notices, fmt.Sprintf("this lane may lack %s, which was finished in %s: %s", need.ID, need.Finish.Lane, need.Why()))
		case need.State == claims.Finished:
			need.Commit = p.Claims().Tracker().StartingPoint(need.Item)
			s.BuildsOn = append(s.BuildsOn, need.Unlanded())
			s.unlanded = append(s.unlanded, need)
		}
	}
	return Refusal{}
}

// refuseOutOfReach refuses an item whose dependency was finished in commits that this clone cannot find.
func refuseOutOfReach(p *gates.Project, need claims.Need) Refusal {
	reopen := step.GM("release", need.ID, "--force")
	refusal := Refusal{
		Reason: Unreachable, Holder: need.Lane,
		Message: fmt.Sprintf("%s; %s was finished in %s, and %s", need.Conflict, need.ID, need.Lane, need.Why()),
	}
	partial := p.Repo().PartialRemote()
	single := remotes.SingleBranchRemote(p.Repo())
	switch {
	case need.Cause == claims.Unreadable && p.Repo().Shallow:
		refusal.Next = step.Git("fetch", "--unshallow")
	case need.Cause == claims.Unreadable && partial != "":
		refusal.Next = step.Git("fetch", "--refetch", "--no-filter", "--", partial)
	case need.Cause == claims.Unreadable:
		refusal.Next = step.Say("if you know that the base has it").Run(reopen.Then(step.GM("finish", need.ID, "--no-change", step.Blank)))
	case single != "":
		refusal.Next = step.Git("remote", "set-branches", "--", single, "*").Then(step.Git("fetch", "--", single))
	default:
		refusal.Next = step.Say("have %s pushed, and start again; if it was given up", need.Lane).Run(reopen)
	}
	return refusal
}

// refuseReverted refuses to start on commits that revert work which the item starts from, and that the base does not have yet.
func (s *Started) refuseReverted(p *gates.Project, needs []claims.Need, opts StartOptions) (Refusal, error) {
	head, err := s.firstCommit(p, opts)
	if err != nil || head == "" {
		return Refusal{}, err
	}
	need, revert, err := p.Claims().Tracker().RevertedIn(head, needs, s.states)
	if revert == "" {
		return Refusal{}, err
	}
	return Refusal{
		Reason:  Behind,
		Message: fmt.Sprintf("%s; the work of %s was reverted in %s, which is not in the base yet", need.Conflict, need.ID, revert.Short()),
		Next:    step.Say("once the base has that, %s is open again; to have its work back", need.ID).Run(step.Git("revert", "--no-edit", revert.Short())),
	}, nil
}

// refuseBeforeRevert refuses a lane that is older than the revert of the item. Merging it would not bring the old work back.
func refuseBeforeRevert(lane *gitops.Lane, revert gitops.OID, opts StartOptions) Refusal {
	again := opts.Command()
	return Refusal{
		Reason:  Behind,
		Message: fmt.Sprintf("the work of %s was reverted in %s, which this lane lacks", opts.Item, revert.Short()),
		Next:    again.With("--worktree").Or(step.Git("merge", "--no-edit", lane.Base.Name).Then(again)),
	}
}

// refuseBehind refuses a lane that lacks work which the item starts from.
func refuseBehind(p *gates.Project, lane *gitops.Lane, needs []claims.Need, opts StartOptions) (Refusal, error) {
	tracker := p.Claims().Tracker()
	lacking, err := tracker.Lacking(lane.Head, needs)
	if len(lacking) == 0 {
		return Refusal{}, err
	}
	var ids []string
	var unlanded []gitops.OID
	var merges step.Step
	for _, need := range lacking {
		ids = append(ids, need.ID)
		if need.State == claims.Finished {
			unlanded = append(unlanded, tracker.StartingPoint(need.Item))
		} else {
			merges = step.Git("merge", "--no-edit", lane.Base.Name)
		}
	}
	unlanded, err = p.Repo().Independent(unlanded...)
	if err != nil {
		return Refusal{}, err
	}
	for _, commit := range unlanded {
		merges = merges.Then(step.Git("merge", "--no-edit", commit.Short()))
	}
	again := opts.Command()
	refusal := Refusal{Reason: Behind, Message: fmt.Sprintf("this lane lacks the work of %s: %s", phrase.Some(ids), lacking[0].Conflict)}
	if lacking[0].Cause == claims.Changed {
		refusal.Message += fmt.Sprintf("; %s landed with changes, in %s", lacking[0].ID, lacking[0].Commit.Short())
	}
	inNewWorktree := again.With("--worktree")
	switch {
	case len(unlanded) == 0 && mergesCleanly(p, lane, lane.Base.ID):
		refusal.Next = merges.Then(again).Or(inNewWorktree)
	case len(unlanded) > 0 && (lane.OnBase() || p.Inputs().IsLongLived(lane.Branch)):
		// A merge here would land the work unreviewed.
		refusal.Next = inNewWorktree
	default:
		refusal.Next = inNewWorktree.Or(merges.Then(again))
	}
	return refusal, nil
}
