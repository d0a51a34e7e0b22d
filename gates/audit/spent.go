package audit

import (
	"slices"

	"gitgm/gates"
	"gitgm/gitops"
	"gitgm/gitops/landed"
	"gitgm/gitops/reflog"
)

// Use says what a lane's branch is still good for. It goes by commits alone: a worktree may hold more.
// The audit's advice and "drop --landed" both rest on it.
type Use int

// The uses.
const (
	InUse    Use = iota // it has work that the base lacks, or is long-lived
	NotBegun            // it has no work yet
	Alike               // the base has something like its work, which is too little to delete it on
	Landed              // the base has its work, by merge, rebase or squash
	Unused              // it changes nothing, and has no worktree and no item
)

// IsSpent reports whether deleting the branch loses no work.
func (u Use) IsSpent() bool { return u == Landed || u == Unused }

// LaneUse is a lane and its use.
type LaneUse struct {
	Lane *gitops.Lane
	Use  Use
	// IsAgents is set if the lane is known to be an agent's.
	IsAgents bool
}

// Uses judges every lane but the base, and runs no gate. Open the project with AllLanes.
func Uses(p *gates.Project) ([]LaneUse, error) {
	a, err := newAuditor(p)
	if err != nil {
		return nil, err
	}
	var uses []LaneUse
	for _, lane := range a.branches() {
		branch := a.describe(lane)
		uses = append(uses, LaneUse{Lane: lane, Use: a.use(branch), IsAgents: branch.Agent != ""})
	}
	return uses, nil
}

func (a *auditor) use(branch Branch) Use {
	lane := branch.lane
	isUnknown := lane.Problem != nil || lane.Unrelated || lane.Head == ""
	hasWorktree := lane.Worktree.Path != ""
	switch {
	case lane.Branch == "", isUnknown, a.project.Inputs().IsLongLived(lane.Branch):
		return InUse
	case hasWorktree && a.isWhereItStarted(lane):
		if lane.InBase() || lane.History.Landed {
			return NotBegun
		}
		return InUse
	case lane.History.Resembles:
		return Alike
	case lane.History.Landed, lane.InBase() && a.madeItsLastCommit(lane), a.hasCaughtUp(lane):
		return Landed
	// A branch that shares another's commits is in use.
	case len(lane.History.Changes) > 0, len(lane.BuildsOn) > 0:
		return InUse
	case hasWorktree, a.project.Claims().HasAny(lane):
		return NotBegun
	}
	return Unused
}

// isWhereItStarted picks a lane that was made on top of another, and has only that one's work.
func (a *auditor) isWhereItStarted(lane *gitops.Lane) bool {
	hasMadeNothing := len(reflog.CommitsMadeOn(a.repo, lane.Ref)) == 0
	return hasMadeNothing && slices.Contains(reflog.StartPoints(a.repo, lane.Branch), lane.Head)
}

// hasCaughtUp picks a lane that was updated after its work had landed, and so no longer differs from the base.
func (a *auditor) hasCaughtUp(lane *gitops.Lane) bool {
	if len(lane.History.Changes) > 0 || !lane.IsLocalBranch() {
		return false
	}
	made := reflog.CommitsMadeOn(a.repo, lane.Ref)
	if !lane.InBase() {
		isJoin := func(c gitops.Commit) bool {
			return landed.IsJoin(c, a.authorships[c.ID].Message) && made[c.Parents[0]]
		}
		return slices.ContainsFunc(lane.Commits, isJoin)
	}
	for commit := range made {
		if isInBase, _ := a.repo.IsAncestor(commit, lane.Head); isInBase { // one that is gone is not
			return true
		}
	}
	return false
}
