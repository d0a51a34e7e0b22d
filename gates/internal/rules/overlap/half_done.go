package overlap

import (
	"cmp"
	"fmt"
	"slices"

	"gitgm/gates/internal/gate"
	"gitgm/gates/resolve"
	"gitgm/gates/step"
	"gitgm/gitops"
	"gitgm/gitops/lane"
	"gitgm/gitops/merge"
)

// halfDone is the finding for a file that both lanes change, and that one of them has yet to resolve. It holds
// markers, or one side alone. A trial takes that for the resolution and may find it clean, which proves nothing.
func (p pair) halfDone(path string) gate.Finding {
	other := p.trial.Other
	finding := gate.Finding{Rule: Conflict.ID, Level: gate.Warning, Path: path, Related: []gate.Related{{Lane: other.Name, Path: path}}}
	if p.Config.IsShared(path) {
		finding.Level = gate.Note
	}
	if slices.Contains(lane.Unmerged(p.Lane), path) {
		finding.Message = fmt.Sprintf("%s changes this file, which this lane's half-done %s has left in conflict", other.Name, operationOf(p.Lane))
		finding.Next = resolveStep(p.Subject, path)
		return finding
	}
	finding.Message = fmt.Sprintf("%s has a conflict in this file from a half-done %s, so it is not known whether the two merge", other.Name, operationOf(other))
	finding.Next = step.Say("go on, and check again once %s has resolved it", other.Name)
	return finding
}

// operationOf names what left the conflicts. A stash or a squash merge leaves them with no operation on record.
func operationOf(l *gitops.Lane) gitops.Operation {
	return cmp.Or(l.Worktree.Operation, gitops.Merging)
}

func resolveStep(s *gate.Subject, path string) step.Step {
	command := step.Git("add", "--", ":/"+path)
	isLast := len(lane.Unmerged(s.Lane)) == 1
	if operation := s.Lane.Worktree.Operation; operation != "" && isLast {
		command = command.Then(step.Git(string(operation), "--continue"))
	}
	return step.Say("resolve the conflict in the file, then").Run(gate.In(s.Repo, s.Lane.Worktree.Path, command))
}

// unresolvedWithBase lists the conflicts with the base that the lane had before its half-done merge or rebase, and has yet to resolve.
func unresolvedWithBase(s *gate.Subject) ([]merge.Conflict, error) {
	unmerged := lane.Unmerged(s.Lane)
	if len(unmerged) == 0 {
		return nil, nil
	}
	before, err := lane.BeforeOperation(s.Repo, s.Lane)
	if err != nil {
		return nil, err
	}
	trial, err := merge.BaseTrial(s.Repo, before)
	if err != nil || len(trial.Paths) == 0 {
		return nil, err
	}
	trial.Resolvers = resolve.Additions
	result := merge.Try(s.Repo, trial)[0]
	var unresolved []merge.Conflict
	for _, conflict := range result.Conflicts {
		at := slices.IndexFunc(unmerged, func(path string) bool { return slices.Contains(conflict.Paths, path) })
		if at >= 0 {
			conflict.Path = unmerged[at]
			unresolved = append(unresolved, conflict)
		}
	}
	return unresolved, result.Err
}

func halfDoneWithBase(s *gate.Subject, conflict merge.Conflict) gate.Finding {
	base := s.Lane.Base.Name
	return gate.Finding{
		Rule: Base.ID, Path: conflict.Path, Resolvable: conflict.Resolvable,
		Message: fmt.Sprintf("does not merge yet: the half-done %s has left this file in conflict with %s", operationOf(s.Lane), base),
		Next:    resolveStep(s, conflict.Path),
		Related: []gate.Related{{Lane: base, Path: conflict.Covers[0]}},
	}
}
