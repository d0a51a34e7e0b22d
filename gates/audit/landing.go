package audit

import (
	"slices"

	"gitgm/gates/status"
	"gitgm/gates/step"
	"gitgm/gitops"
)

// position says where each open branch stands.
func (a *auditor) position(branches []Branch) error {
	var open []*gitops.Lane
	for _, branch := range branches {
		if branch.State != Merged && branch.State != Empty {
			open = append(open, branch.lane)
		}
	}
	positions, err := status.Positions(a.project, open)
	for i := range branches {
		branches[i].Position = positions[branches[i].lane]
	}
	return err
}

// describeOrder says whether the merge order has passed the test, and how to take it.
func (a *auditor) describeOrder(report *Report) {
	var lanes []*gitops.Lane
	for _, name := range report.MergeOrder {
		lanes = append(lanes, a.lanes.Find(name))
	}
	report.Tested = HasPassed(a.repo, a.lanes.Base, lanes)
	if len(report.MergeOrder) > 0 && a.repo.Root != "" {
		report.Land = step.GM("land").With(report.MergeOrder...)
	}
}

// dropStep is the command that clears this clone of its landed branches, if it has any to clear.
func (a *auditor) dropStep(branches []Branch) step.Step {
	isDroppable := func(branch Branch) bool {
		return branch.State == Merged && branch.lane.IsLocalBranch() && a.isRemovable(branch)
	}
	if a.repo.Root == "" || !slices.ContainsFunc(branches, isDroppable) {
		return step.Step{}
	}
	return step.GM("drop", "--landed")
}
