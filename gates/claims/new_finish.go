package claims

import (
	"fmt"
	"slices"

	"gitgm/gates/ledger"
	"gitgm/gates/step"
	"gitgm/gitops"
	"gitgm/gitops/landed"
	"gitgm/gitops/reflog"
	"gitgm/gitops/remotes"
	"gitgm/prd"
	"gitgm/prd/formats"
)

// isMinor picks the files that every lane changes, and that a merge is free to rewrite.
func (t *Tracker) isMinor(path string) bool { return formats.IsPlanFile(path) || t.Shared(path) }

// NewFinish makes the record of an item's finish in a lane, with all that tells later whether its work has landed.
// The remote is the ledger's, if there is one.
func (t *Tracker) NewFinish(item prd.Item, lane *gitops.Lane, noChange, remote string) (ledger.Finish, error) {
	finish := ledger.Finish{Task: ledger.TaskOf(item), Commit: lane.Head, CommitTime: lane.Updated.UTC(), NoChange: noChange}
	if lane.State != gitops.Merged {
		finish.Base = t.Base.ID
	}
	commits, err := t.workOn(item, lane, noChange != "")
	if err != nil {
		return finish, err
	}
	finish.Work, err = landed.NewFingerprint(t.Repo, landed.FingerprintRequest{Commits: commits, Head: lane.Head, Base: t.Base.ID, Minor: t.isMinor})
	if err != nil {
		return finish, err
	}
	// A tick in the plan is no work that could be lost.
	if noChange != "" && !slices.ContainsFunc(finish.Work.Paths(), func(path string) bool { return !formats.IsPlanFile(path) }) {
		finish.Work = &landed.Fingerprint{}
	}
	if revert := t.revertOf(finish); revert != "" {
		again := step.GM("start", item.ID, "--worktree")
		return finish, fmt.Errorf("this lane's work on %s was reverted in %s; to do it again: %s", item.ID, revert.Short(), again)
	}
	pushedTo, err := remotes.DestinationOf(t.Repo, lane)
	finish.Pushed = remote != "" && pushedTo.Remote == remote && pushedTo.ID == lane.Head
	return finish, err
}

// revertOf returns the commit that took a finish's work out of the base, if any did.
func (t *Tracker) revertOf(finish ledger.Finish) gitops.OID {
	if finish.Work == nil || len(finish.Work.Parts) == 0 {
		return ""
	}
	work := landed.Work{Key: fmt.Sprint(finish.Commit, finish.Work.Stamps), Commit: finish.Commit, Minor: t.isMinor, Fingerprint: finish.Work}
	landings, _ := landed.Find(t.Repo, t.Base, []landed.Work{work}) // the item's state tells of a failure
	if landing := landings[work.Key]; landing.Arrival == landed.Reverted {
		return landing.Commit
	}
	return ""
}

// workOn lists the lane's commits for an item: those since its claim, or with none since the lane's last finish.
func (t *Tracker) workOn(item prd.Item, lane *gitops.Lane, needsNone bool) ([]gitops.Commit, error) {
	claims, err := t.Ledger.Claims()
	if err != nil {
		return nil, err
	}
	for _, claim := range claims {
		isOwn := claim.LaneID == lane.ID && claim.IsOf(ledger.TaskOf(item))
		if isOwn && (claim.Commit == "" || t.Repo.Objects.HasCommit(claim.Commit)) {
			return reflog.OwnCommitsSince(t.Repo, lane, claim.Commit)
		}
	}
	commits, err := t.unfinishedCommits(item, lane)
	if len(commits) == 0 && !needsNone {
		return lane.Commits, err
	}
	return commits, err
}

// unfinishedCommits lists the lane's own commits that no finish of another item, and none that was reverted, accounts for, newest first.
func (t *Tracker) unfinishedCommits(item prd.Item, lane *gitops.Lane) ([]gitops.Commit, error) {
	finishes, err := ledger.Of[ledger.Finish](t.Ledger, lane)
	if err != nil {
		return nil, err
	}
	commits := lane.Commits
	if len(commits) == 0 && lane.State == gitops.Merged && !lane.OnBase() {
		// Only the branch's reflog still tells which of the base's commits were its own.
		commits, err = reflog.OwnCommitsSince(t.Repo, lane, "")
		if err != nil {
			return nil, err
		}
	}
	for _, finish := range slices.Backward(finishes) {
		mayCountAgain := finish.Body.Item == item.ID && t.revertOf(finish.Body) == ""
		if mayCountAgain || !t.Repo.Objects.HasCommit(finish.Body.Commit) {
			continue
		}
		later, err := reflog.OwnCommitsSince(t.Repo, lane, finish.Body.Commit)
		isOlder := func(c gitops.Commit) bool {
			return !slices.ContainsFunc(commits, func(own gitops.Commit) bool { return own.ID == c.ID })
		}
		return slices.DeleteFunc(later, isOlder), err
	}
	return commits, nil
}

// Beginning returns where the lane stood when its work on an item began, for a claim to record. That is before
// the first commit to one of the item's files, where the work was committed ahead of the claim.
func (t *Tracker) Beginning(item prd.Item, lane *gitops.Lane, hasOtherClaims bool) (gitops.OID, error) {
	commits, err := t.unfinishedCommits(item, lane)
	if err != nil {
		return "", err
	}
	changes, err := t.Repo.CommitChanges(commits)
	if err != nil {
		return "", err
	}
	isWork := func(c gitops.Change) bool {
		if len(item.Declared()) > 0 {
			return item.Declares(c.Path)
		}
		return !hasOtherClaims && !formats.IsPlanFile(c.Path)
	}
	for _, commit := range slices.Backward(commits) {
		if !slices.ContainsFunc(changes[commit.ID], isWork) {
			continue
		}
		if len(commit.Parents) == 0 {
			return "", nil
		}
		return commit.Parents[0], nil
	}
	return lane.Head, nil
}
