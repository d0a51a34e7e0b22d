package gates

import (
	"maps"
	"slices"
	"strings"

	"gitgm/gates/internal/rules/overlap"
	"gitgm/gates/internal/rules/plan"
	"gitgm/gitops"
	"gitgm/gitops/binding"
	"gitgm/gitops/lane"
	"gitgm/prd/formats"
)

// resolvedByRun are the rules about two lanes in one file. A run merges its lanes in turn, and hands a conflict to an agent.
var resolvedByRun = []string{overlap.Conflict.ID, overlap.File.ID, overlap.Claimed.ID, plan.FalseParallel.ID}

// withinRun fits the verdict on a finish to what a run does next, if the lane is part of one.
func withinRun(s *Subject, result *Result) (*Result, error) {
	run, inRun := binding.OfWorktree(s.Lane.Worktree.GitDir)
	if !inRun || result.OK {
		return result, nil
	}
	ofRun, err := lane.OfRun(s.Repo, run.Into)
	if err != nil {
		return nil, err
	}
	isOfRun := func(related Related) bool {
		return slices.ContainsFunc(slices.Collect(maps.Values(ofRun)), func(other *gitops.Lane) bool { return other.Name == related.Lane })
	}
	findings := Unfold(result.Findings)
	for i, finding := range findings {
		switch {
		case overlap.IsCaseCollision(finding): // no merge would show it to an agent
		case slices.Contains(resolvedByRun, finding.Rule) && slices.ContainsFunc(finding.Related, isOfRun):
			finding.Level = finding.Level.AtMost(Warning)
		case strings.HasPrefix(finding.Rule, plan.Gate.Name+"/") && isUnmergedPlan(s, finding.Path):
			finding.Level = finding.Level.AtMost(Warning)
		}
		findings[i] = finding
	}
	fitted := NewResult(findings)
	fitted.Waived = result.Waived
	return fitted, nil
}

// isUnmergedPlan reports whether a run leaves a lane's edit of a file out: one of the plan's, which the item does not name.
func isUnmergedPlan(s *Subject, path string) bool {
	change, _ := s.Lane.Change(path)
	current, err := s.Plan()
	if err != nil || !formats.IsPlanFile(path) || !change.Old.Exists() {
		return false
	}
	item, _ := current.Item(s.Finish.Item)
	return !item.Declares(path)
}
