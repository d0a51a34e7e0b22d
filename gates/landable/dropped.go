package landable

import (
	"gitgm/gates/saving"
	"gitgm/gitops"
)

// wasDropped reports whether a lane stands where this clone gave it up. A local lane of another name is a copy that was kept.
func (s *Signs) wasDropped(lane *gitops.Lane) bool {
	branch, found := saving.GivenUpAt(s.project.Repo(), lane.Head)
	return found && len(lane.History.Commits) > 0 && (lane.IsRemote() || lane.Branch == branch)
}
