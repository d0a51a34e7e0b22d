package landable

import (
	"slices"

	"gitgm/gitops"
	"gitgm/gitops/reflog"
)

// isBorrowed reports whether a lane's worktree only looks at work from elsewhere, such as a tag or a colleague's branch.
func (s *Signs) isBorrowed(lane *gitops.Lane) bool {
	p := s.project
	if lane.Worktree.Path == "" || p.Claims().HasAny(lane) || p.Claims().HasUnlanded(lane) {
		return false
	}
	ref := lane.Ref
	if lane.Branch == "" {
		ref = reflog.HeadRef(p.Repo(), lane.Worktree)
	}
	madeHere := reflog.CommitsMadeOn(p.Repo(), ref)
	if slices.ContainsFunc(lane.History.Commits, func(c gitops.Commit) bool { return madeHere[c.ID] }) {
		return false
	}
	if lane.Branch == "" {
		return true
	}
	// The user's own branch may come from another of their clones, and a reflog may be off.
	isUsers := slices.ContainsFunc(lane.Commits, func(c gitops.Commit) bool { return s.authorships[c.ID].IsBy(s.userEmail()) })
	return !isUsers && !s.isAgents(lane)
}
