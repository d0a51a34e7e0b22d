package gate

import (
	"slices"

	"gitgm/gates/internal/once"
	"gitgm/gates/plansource"
	"gitgm/gitops"
	"gitgm/prd"
)

type planKey struct{}

// Plan returns the plan that the subject is held to, with the progress that is
// known. With no plan it is empty.
func (s *Subject) Plan() (*prd.Plan, error) {
	return once.Get(&s.shared, planKey{}, func() (*prd.Plan, error) {
		written, err := s.Plans.HeldTo(s.Lane, s.planCopy(), append(s.Claims.ItemsOf(s.Lane), s.Finish.Item)...)
		if err != nil {
			return nil, err
		}
		// The subject's own lanes spare a commit's check a second search for them.
		return s.Claims.WithProgressIn(written, append([]*gitops.Lane{s.Lane}, s.Others...)), nil
	})
}

// planCopy says which of the lane's copies of the plan goes with what is judged.
func (s *Subject) planCopy() plansource.Copy {
	switch {
	case s.View == Commits:
		return plansource.Committed
	case s.View != Worktree && s.ChangesPlan():
		return plansource.Proposed
	}
	return plansource.OnDisk
}

// ChangesPlan reports whether a file of the plan is among the subject's changes.
func (s *Subject) ChangesPlan() bool {
	return slices.ContainsFunc(s.Changes, func(c gitops.Change) bool { return s.Plans.IsGuarded(c.Path) })
}
