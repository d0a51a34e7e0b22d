package overlap

import (
	"slices"

	"gitgm/gates/internal/gate"
	"gitgm/gates/resolve"
	"gitgm/gitops"
	"gitgm/gitops/lane"
	"gitgm/gitops/merge"
)

type pairsKey struct{}

func pairsOf(s *gate.Subject) (*lane.Pairs, error) {
	return gate.Shared(s.Inputs, pairsKey{}, func() (*lane.Pairs, error) { return lane.NewPairs(s.Repo), nil })
}

// trialOf sets the subject's lane, or an earlier state of it, against another. With no Paths, the two need no merge.
func trialOf(s *gate.Subject, own, other *gitops.Lane) (merge.Trial, error) {
	pairs, err := pairsOf(s)
	if err != nil {
		return merge.Trial{}, err
	}
	paths, err := pairs.Contested(own, other, s.Others)
	return merge.Trial{Lane: own, Other: other, Paths: slices.DeleteFunc(paths, s.Config.Ignores), Resolvers: resolve.Additions}, err
}

// judgedInMerge is judgedPaths, and for a whole lane also what its merge meets at paths that are not among its own changes.
func judgedInMerge(s *gate.Subject) func(string) bool {
	judged := judgedPaths(s)
	return func(path string) bool {
		isBeyondOwn := s.Before == nil && !gitops.HasChange(s.Lane.Changes, path)
		return judged(path) || isBeyondOwn && s.IsOwn(path) && !s.Config.Ignores(path)
	}
}

// isWorthTrying reports whether a trial could find a conflict in what is judged.
func isWorthTrying(s *gate.Subject, trial merge.Trial, judged func(string) bool) bool {
	return slices.ContainsFunc(trial.Paths, judged) || mayHoldOldName(s, trial)
}

// mayHoldOldName reports whether a trial may know a judged file by the name that it had before the lane renamed it.
func mayHoldOldName(s *gate.Subject, trial merge.Trial) bool {
	if len(trial.Paths) == 0 {
		return false
	}
	sinceFork := s.Lane.SinceFork()
	isDeleted := func(path string) bool {
		change, changed := gitops.ChangeAt(sinceFork, path)
		return changed && !change.New.Exists()
	}
	isToNewFile := func(step gitops.Change) bool {
		change, _ := gitops.ChangeAt(sinceFork, step.Path)
		return change.IsAddition()
	}
	return slices.ContainsFunc(trial.Paths, isDeleted) && slices.ContainsFunc(s.Changes, isToNewFile)
}

func isJudged(conflict merge.Conflict, judged func(string) bool) bool {
	return judged(conflict.Path) || slices.ContainsFunc(conflict.Covers, judged)
}

// baseTrialOf sets all that the lane's merge brings against the base, and not only its own changes.
func baseTrialOf(s *gate.Subject) (merge.Trial, error) {
	pairs, err := pairsOf(s)
	if err != nil {
		return merge.Trial{}, err
	}
	brought, err := pairs.Brought(s.Lane, s.Others)
	if err != nil {
		return merge.Trial{}, err
	}
	trial, err := merge.BaseTrialOf(s.Repo, s.Lane, brought)
	trial.Resolvers = resolve.Additions
	return trial, err
}
