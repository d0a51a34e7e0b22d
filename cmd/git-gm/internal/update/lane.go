package update

import (
	"context"
	"fmt"

	"gitgm/cmd/git-gm/internal/workflow"
	"gitgm/gates"
	"gitgm/gates/phrase"
	"gitgm/gates/resolve"
	"gitgm/gates/step"
	"gitgm/gitops"
	"gitgm/gitops/checkout"
	"gitgm/gitops/merge"
)

// reflogAction is what a lane's reflog says of an update.
const reflogAction = "gm update"

// resolvers put the base's additions before the lane's, as a landing does.
var resolvers = merge.Swapped(resolve.Additions.List)

// updater updates one lane.
type updater struct {
	project *gates.Project
	// repo is opened in the lane's worktree, whose attributes pick the merge drivers.
	repo      *gitops.Repo
	lane      *gitops.Lane
	isNamed   bool
	occupants workflow.Occupants
	report    Lane
	notices   []string
}

func (u *updater) run(ctx context.Context) error {
	if u.lane.Problem != nil {
		return u.lane.Problem
	}
	base, err := u.newestBase()
	if err != nil {
		return err
	}
	u.report.Base = base.Name
	u.report.Outcome = Current
	if u.isElsewhere() {
		u.repo, err = gitops.Open(ctx, gitops.OpenOptions{Dir: u.lane.Worktree.Path})
		if err != nil {
			return err
		}
		defer u.repo.Close()
	}
	if u.refuseHalfDone() {
		return nil
	}
	if err := checkout.UndoHalfMove(u.repo, u.lane.Worktree); err != nil {
		return err
	}
	if u.lane.Worktree.Operation == gitops.Merging {
		err := u.conclude(base)
		if err != nil || u.report.Outcome != Merged {
			return err
		}
	}
	return u.bringIn(base)
}

func (u *updater) bringIn(base gitops.Base) error {
	if base.ID == "" {
		return nil
	}
	var common gitops.OID
	if u.lane.Head != "" {
		var err error
		common, err = u.repo.MergeBase(u.lane.Head, base.ID)
		if err != nil {
			return err
		}
	}
	switch {
	case common == base.ID, u.refuseLane(), u.refuseOccupied():
		return nil
	case common == u.lane.Head:
		return u.moveTo(base.ID)
	case common == "":
		u.refuseUnrelated(base)
		return nil
	case u.refuseAnonymous():
		return nil
	}
	theirs, err := u.withSquashedPast(base)
	if err != nil {
		return err
	}
	return u.merge(base, theirs)
}

// merge makes the commit first and then moves the lane to it, so that a clean merge is never half done, and leaves staged work alone.
func (u *updater) merge(base gitops.Base, theirs gitops.OID) error {
	hasLanded, err := u.repo.IsAncestor(u.lane.Head, theirs)
	if err != nil {
		return err
	}
	if hasLanded {
		return u.moveTo(theirs)
	}
	merged, err := merge.Merge(u.repo, merge.Request{Ours: u.lane.Head, Theirs: theirs, Store: merge.Repository, Resolvers: resolvers})
	if err != nil {
		return err
	}
	message := fmt.Sprintf("Merge %s into %s", base.Name, u.lane.Name)
	if !merged.Clean() {
		return u.leaveConflict(merged, theirs, message)
	}
	commit, err := u.repo.NewCommit(merged.Tree, message+"\n", u.lane.Head, theirs)
	if err != nil {
		return err
	}
	err = u.moveTo(commit)
	if err == nil && u.report.Outcome == Merged {
		u.report.Resolved = merge.Unmerged(merged.Resolved...)
	}
	return err
}

// moveTo moves the lane on to a commit that holds its last one.
func (u *updater) moveTo(commit gitops.OID) error {
	w := u.lane.Worktree
	if w.Path == "" {
		// The lane's head is the remote's where that is ahead of the local branch.
		tip, err := u.repo.ListedRef(gitops.LocalPrefix + u.lane.Branch)
		if err != nil {
			return err
		}
		u.report.Outcome = Merged
		return u.repo.SwapBranch(u.lane.Branch, tip, commit, reflogAction)
	}
	found, err := u.inTheWayOf(commit)
	if err != nil || u.refuseOverwrite(found) {
		return err
	}
	u.report.Outcome = Merged
	return checkout.FastForward(u.repo, w, commit, reflogAction)
}

func (u *updater) inTheWayOf(tree gitops.OID) (checkout.InTheWay, error) {
	changes, err := u.repo.DiffOnce(u.lane.Head, tree)
	if err != nil {
		return checkout.InTheWay{}, err
	}
	return checkout.FindInTheWay(u.repo, u.lane.Worktree, changes)
}

// leaveConflict has git itself make the merge in the worktree, and stop.
func (u *updater) leaveConflict(merged merge.Result, theirs gitops.OID, message string) error {
	paths := merge.Unmerged(merged.Conflicts...)
	if u.lane.Worktree.Path == "" {
		return u.askForWorktree(paths)
	}
	found, err := u.inTheWayOf(merged.Tree)
	if err != nil {
		return err
	}
	if u.refuseOverwrite(found) || u.refuseStaged(found, paths) {
		u.report.Conflicts = paths
		return nil
	}
	var left merge.WorktreeResult
	err = checkout.Move(u.repo, u.lane.Worktree, merged.Tree, func() (err error) {
		left, err = merge.IntoWorktree(u.repo, merge.WorktreeRequest{Worktree: u.lane.Worktree, Theirs: theirs, Message: message, Resolvers: resolvers})
		return err
	})
	if err != nil {
		return err
	}
	u.report.Resolved = merge.Unmerged(left.Resolved...)
	u.report.Outcome = Merged
	if !left.HalfDone {
		return nil
	}
	open, err := merge.OpenIn(u.repo, u.lane.Worktree, merged)
	u.askToResolve(open)
	return err
}

// conclude commits the half-done merge of an earlier update, if its conflicts are resolved.
func (u *updater) conclude(base gitops.Base) error {
	w := u.lane.Worktree
	isOfBase, err := u.isOfBase(w.Incoming, base)
	if err != nil {
		return err
	}
	if !isOfBase {
		u.askToContinue()
		return nil
	}
	if u.refuseOccupied() || u.refuseAnonymous() {
		return nil
	}
	u.report.Abort = u.there(step.Git("merge", "--abort"))
	open, err := merge.Conclude(u.repo, w)
	if err != nil {
		return err
	}
	if len(open) > 0 {
		u.askToResolve(open)
		return nil
	}
	u.report.Abort = step.Step{}
	u.report.Outcome = Merged
	u.lane.Head = checkout.HeadOf(u.repo, w)
	return nil
}

func (u *updater) askToResolve(open []merge.Open) {
	var unmarked []string
	for _, file := range open {
		u.report.Conflicts = append(u.report.Conflicts, file.Path)
		if !file.HasMarkers {
			unmarked = append(unmarked, file.Path)
		}
	}
	u.report.Outcome = Conflict
	u.report.Message = fmt.Sprintf("the merge of %s is half done in %s", u.report.Base, u.lane.Worktree.Path)
	u.report.Abort = u.there(step.Git("merge", "--abort"))
	u.report.Next = step.Say("resolve each conflict and delete its markers, then").Run(u.again())
	if len(unmarked) > 0 {
		// Unlike "git add", this also takes a path that "git rm" has dealt with.
		add := u.fromRoot(step.Git("update-index", "--add", "--remove", "--").With(unmarked...))
		u.report.Next = step.Say("resolve each conflict; git put no markers in %s, so keep, replace or delete that; then", phrase.Some(unmarked)).Run(add.Then(u.again()))
	}
}

func (u *updater) askForWorktree(conflicts []string) error {
	dir, err := checkout.FreeFolder(u.repo, u.lane.Branch)
	if err != nil {
		return err
	}
	u.report.Outcome = Conflict
	u.report.Conflicts = conflicts
	u.report.Message = fmt.Sprintf("it conflicts with %s and has no worktree, so nothing was changed", u.report.Base)
	// With --force, git also takes a branch whose worktree was deleted by hand.
	add := step.Git("worktree", "add", "--force", "--", dir, u.lane.Branch)
	u.report.Next = step.Say("resolve it in a new worktree").Run(add.Then(u.again()))
	return nil
}
