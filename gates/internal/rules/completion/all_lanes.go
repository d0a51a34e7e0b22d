package completion

import (
	"slices"

	"gitgm/gates/internal/gate"
	"gitgm/gitops"
	"gitgm/gitops/reflog"
	"gitgm/gitops/remotes"
)

// A read-only caller judges many lanes and changes none, so git is asked once for all of them.
type (
	unpushedKey struct{}
	stashKey    struct{}
)

// UnpushedByLane lists, by the lane's name, the commits that no remote has. It reads them once.
func UnpushedByLane(inputs *gate.Inputs) (map[string][]gitops.Commit, error) {
	return gate.Shared(inputs, unpushedKey{}, func() (map[string][]gitops.Commit, error) {
		lanes, err := inputs.Claims.Lanes()
		if err != nil {
			return nil, err
		}
		readable := slices.DeleteFunc(slices.Clone(lanes.List), func(l *gitops.Lane) bool { return l.Problem != nil && l.Worktree.Path == "" })
		return remotes.Unpushed(inputs.Repo, readable...)
	})
}

// onNoRemote lists the subject's commits that no remote has.
func onNoRemote(s *gate.Subject) ([]gitops.Commit, error) {
	if s.Finish.ReadOnly {
		byLane, err := UnpushedByLane(s.Inputs)
		if commits, isListed := byLane[s.Lane.Name]; isListed && err == nil {
			return slices.Clone(commits), nil
		}
	}
	byLane, err := remotes.Unpushed(s.Repo, s.Lane)
	return byLane[s.Lane.Name], err
}

// hasNoStash reports whether the clone is known to have none.
func hasNoStash(s *gate.Subject) bool {
	if !s.Finish.ReadOnly {
		return false
	}
	isEmpty, _ := gate.Shared(s.Inputs, stashKey{}, func() (bool, error) { return len(reflog.AllStashes(s.Repo)) == 0, nil }) // it cannot fail
	return isEmpty
}
