package gate

import (
	"slices"

	"gitgm/gitops"
	"gitgm/prd"
	"gitgm/prd/formats"
)

type planKey struct{}

// Plan returns the plan that the subject is held to, with the progress that is
// known. With no plan it is empty.
func (s *Subject) Plan() (*prd.Plan, error) {
	return once(&s.shared, planKey{}, func() (*prd.Plan, error) { return s.PlanOf(s) })
}

// ChangesPlan reports whether a file of the plan is among the subject's changes.
func (s *Subject) ChangesPlan() bool {
	return slices.ContainsFunc(s.Changes, func(c gitops.Change) bool { return formats.IsPlanFile(c.Path) })
}

// WaveOptions returns the settings' terms for the independence test.
func (s *Inputs) WaveOptions() prd.WaveOptions {
	return prd.WaveOptions{Size: s.Config.WaveSize, Shared: s.Config.IsShared}
}
