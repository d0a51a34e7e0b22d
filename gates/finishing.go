package gates

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"gitgm/gates/internal/gate"
	"gitgm/gates/internal/rules/budget"
	"gitgm/gates/internal/rules/completion"
	"gitgm/gates/internal/rules/duplicate"
	"gitgm/gates/internal/rules/overlap"
	"gitgm/gates/internal/rules/plan"
	"gitgm/gates/internal/rules/verify"
	"gitgm/gates/step"
	"gitgm/gitops"
	"gitgm/gitops/binding"
	"gitgm/gitops/lane"
	"gitgm/prd"
	"gitgm/prd/formats"
)

// Preview says how WouldRefuse is to look.
type Preview struct {
	// Owns, when not nil, picks one agent's paths.
	Owns func(path string) bool
	// Hurried bounds the work on a large lane. A warning then says what was left out.
	Hurried bool
}

// WouldRefuse returns, as warnings, what would refuse the current lane's finish once its work is saved.
func (p *Project) WouldRefuse(preview Preview) ([]Finding, error) {
	lane, err := p.CurrentLane()
	if err != nil {
		return nil, err
	}
	opts := CheckOptions{Owns: preview.Owns, hurried: preview.Hurried}
	for _, g := range All {
		// The caller has asked these itself.
		if g.Name != completion.Gate.Name && g.Name != budget.Gate.Name && g.Name != LedgerGate.Name {
			opts.Gates = append(opts.Gates, g.Name)
		}
	}
	remark := fmt.Sprintf(" (%s refuses this)", step.GM("check"))
	if p.Claims().HasAny(lane) {
		remark = " (finish would refuse this)"
		opts.Stage = Finishing
		opts.Finish = Finish{BeforeCommand: true, ReadOnly: true}
	}
	result, err := p.Check(opts)
	if err != nil {
		return nil, err
	}
	var shown []Finding
	for _, finding := range result.Findings {
		switch {
		case finding.Level == Error:
			finding.Level = Warning
			finding.Message += remark
			shown = append(shown, finding)
		case preview.Hurried && finding.Rule == duplicate.Gate.Incomplete().ID:
			shown = append(shown, finding)
		}
	}
	return shown, nil
}

// settledByTurns are the rules about two lanes in one file. A run merges its lanes in turn, and has the later redone if they conflict.
var settledByTurns = []string{overlap.Conflict.ID, overlap.File.ID, overlap.Claimed.ID, plan.FalseParallel.ID}

// withinRun fits the verdict on a finish to what a run does next, if the lane is part of one.
func (p *Project) withinRun(s *gate.Subject, result *Result) (*Result, error) {
	run, inRun := binding.OfWorktree(s.Lane.Worktree.GitDir)
	if !inRun || result.OK {
		return result, nil
	}
	ofRun, err := lane.OfRun(p.Repo(), run.Into)
	if err != nil {
		return nil, err
	}
	isOfRun := func(related Related) bool {
		return slices.ContainsFunc(slices.Collect(maps.Values(ofRun)), func(other *gitops.Lane) bool { return other.Name == related.Lane })
	}
	for i, finding := range result.Findings {
		switch {
		case slices.Contains(settledByTurns, finding.Rule) && slices.ContainsFunc(finding.Related, isOfRun):
			finding.Level = finding.Level.AtMost(Warning)
		case strings.HasPrefix(finding.Rule, plan.Gate.Name+"/") && isUnmergedPlan(s, finding.Path):
			finding.Level = finding.Level.AtMost(Warning)
		}
		result.Findings[i] = finding
	}
	fitted := NewResult(result.Findings)
	fitted.Waived = result.Waived
	return fitted, nil
}

// isUnmergedPlan reports whether a run leaves a lane's edit of a file out: one of the plan's, which the item does not name.
func isUnmergedPlan(s *gate.Subject, path string) bool {
	change, _ := s.Lane.Change(path)
	held, err := s.Plan()
	if err != nil || !formats.IsPlanFile(path) || !change.Old.Exists() {
		return false
	}
	item, _ := held.Item(s.Finish.Item)
	return !item.Declares(path)
}

// Unchecked lists what an item promises that no gate and no command is known to test.
func Unchecked(item prd.Item) []string { return verify.Unchecked(item) }
