package overlap

import (
	"errors"
	"fmt"

	"gitgm/gates/internal/gate"
	"gitgm/gates/phrase"
	"gitgm/gates/step"
	"gitgm/gitops"
)

// unjudgedLanes names the lanes whose changes are not fully known, so that
// silence about them is not taken for independence.
func unjudgedLanes(s *gate.Subject) ([]gate.Finding, error) {
	if s.Lane.Problem != nil {
		return nil, s.Lane.Problem
	}
	if len(s.Changes) == 0 {
		return nil, nil
	}
	var first *gitops.Lane
	count := 0
	for _, other := range s.Others {
		if other.Problem != nil {
			count++
			if first == nil || s.IsBare(first) && !s.IsBare(other) {
				first = other
			}
		}
	}
	if first == nil {
		return nil, nil
	}
	obstacle := &gate.Obstacle{Cause: fmt.Errorf("cannot compare with %s: %w", first.Name, first.Problem)}
	if count > 1 {
		obstacle.Cause = fmt.Errorf("%w; nor with %s", obstacle.Cause, phrase.Count(count-1, "other lane"))
	}
	if !errors.Is(first.Problem, gitops.ErrShallow) {
		obstacle.Next = step.Say("repair or remove %s, or list it under ignore-lanes in .gm.yml", first.Name)
	}
	if s.IsBare(first) {
		obstacle.Level = gate.Warning
	}
	return nil, obstacle
}
