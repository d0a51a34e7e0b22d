package lane

import (
	"gitgm/gitops"
	"gitgm/gitops/reflog"
	"gitgm/gitops/remotes"
)

// stateOf decides whether a lane is still a line of work.
func (f *finder) stateOf(lane *gitops.Lane) gitops.LaneState {
	isKnown := lane.Problem == nil
	hasNoCommits := isKnown && len(lane.Commits) == 0
	hasNoOwnWork := lane.OnBase() || lane.Unrelated || hasNoCommits
	switch {
	case len(lane.Uncommitted) > 0 || lane.Worktree.Operation != "":
		return gitops.Active
	case lane.History.Landed:
		return gitops.Merged
	case lane.State == gitops.LandedLocally:
		return lane.State
	case lane.Worktree.Path == "" && hasNoOwnWork:
		return gitops.Empty
	case isKnown && len(lane.History.Commits) == 0:
		return f.stateInBase(lane)
	case lane.IdleFor(f.opts.StaleAfter):
		return gitops.Stale
	}
	return gitops.Active
}

// stateInBase is for a clean worktree whose every commit the base has.
func (f *finder) stateInBase(lane *gitops.Lane) gitops.LaneState {
	switch {
	case lane.OnBase() && !f.isUnpushedBase(lane):
		return gitops.Empty
	// A branch that was merged and one that has not begun are alike in the graph.
	case !lane.OnBase() && lane.Head != "" && reflog.WasMadeOn(f.repo, lane):
		return gitops.Merged
	}
	return gitops.Active
}

// isUnpushedBase reports whether the lane is a local branch that was named as the base, and is known to have commits to push.
func (f *finder) isUnpushedBase(lane *gitops.Lane) bool {
	if !lane.Base.IsLocal() {
		return false
	}
	unpushed, err := remotes.Unpushed(f.repo, lane)
	return err == nil && len(unpushed[lane.Name]) > 0
}
