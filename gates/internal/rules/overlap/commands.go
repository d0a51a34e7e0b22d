package overlap

import (
	"slices"

	"gitgm/gates/internal/gate"
	"gitgm/gates/step"
	"gitgm/gitops"
)

// updateCommand brings the base into the subject's lane.
func updateCommand(s *gate.Subject) step.Step {
	// A pull request's author may not have git gm.
	if s.Policy.Submitted {
		return mergeCommand(s.Lane, gate.BaseRevision(s.Lane.Base))
	}
	if base, isUpdate := baseOfRange(s); !isUpdate {
		return step.Git("merge", gate.BaseRevision(base))
	}
	if s.Lane.Worktree.Path != s.Repo.Root {
		return step.GM("update", s.Lane.Name)
	}
	return step.GM("update")
}

// baseOfRange gives what a range lacks, and whether an update brings that in. For any other subject it does.
func baseOfRange(s *gate.Subject) (base gitops.Base, isUpdate bool) {
	whole := s.Range.Whole
	switch {
	case whole == nil:
		return s.Lane.Base, !s.Range.IsSet
	case lacksBase(s.Lane) && s.Lane.Base.ID != whole.Base.ID:
		return s.Lane.Base, false
	}
	return whole.Base, !whole.IsRemote()
}

func isUncommitted(lane *gitops.Lane, paths ...string) bool {
	return slices.ContainsFunc(lane.SinceHead(), func(change gitops.Change) bool { return slices.Contains(paths, change.Path) })
}

// mergeCommand saves uncommitted work first, since git will not merge over it.
func mergeCommand(lane *gitops.Lane, revision string) step.Step {
	merge := step.Git("merge", revision)
	if len(lane.SinceHead()) > 0 {
		return step.SaveFirst().Then(merge)
	}
	return merge
}

// showChange is a command that shows what a lane did to a path, from any folder.
func showChange(lane *gitops.Lane, path string) step.Step {
	change, _ := lane.Change(path)
	switch {
	case !isUncommitted(lane, path):
		return step.Git("diff", gate.BaseRevision(lane.Base)+"..."+gate.Revision(lane), "--", ":/"+path)
	case change.Old.Exists():
		return step.Git("diff", lane.Fork.Short(), "--", path).In(lane.Worktree.Path)
	}
	return step.Program("cat", lane.Worktree.Path+"/"+path)
}
