package gates

import (
	"fmt"

	"gitgm/gates/internal/rules/budget"
	"gitgm/gates/internal/rules/completion"
	"gitgm/gates/internal/rules/duplicate"
	"gitgm/gates/internal/rules/ledgercheck"
	"gitgm/gates/internal/rules/verify"
	"gitgm/gates/step"
	"gitgm/gitops"
	"gitgm/prd"
)

// Preview says what WouldRefuse judges.
type Preview struct {
	// Owns, when not nil, picks one agent's paths.
	Owns func(path string) bool
	// Hurried bounds the work on a large lane. A warning then says what was left out, unless that could refuse nothing.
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
		if g.Name != completion.Gate.Name && g.Name != budget.Gate.Name && g.Name != ledgercheck.Gate.Name {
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

// Unchecked lists what an item promises that no gate and no command is known to test.
func Unchecked(item prd.Item) []string { return verify.Unchecked(item) }

// OpenUnknowns returns a finding for each unknown of a lane that is open, whatever the settings say of the rule.
func (p *Project) OpenUnknowns(lane *gitops.Lane) (*Result, error) {
	findings, err := verify.OpenUnknowns(p.Ledger(), lane)
	for i := range findings {
		findings[i].Level = Error
		findings[i].Lane = lane.Name
	}
	return Waive(p.Alone(lane), findings), err
}
