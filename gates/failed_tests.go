package gates

import (
	"gitgm/gates/internal/rules/overlap"
	"gitgm/gitops"
)

// FailedTests returns, as warnings, what the last try or land found against a lane: the failures that stand, and
// those since which something has changed. It is silent where the rule is waived, or set to less than a warning.
func (p *Project) FailedTests(lane *gitops.Lane) (standing, outdated []Finding, err error) {
	lanes, err := p.Lanes()
	if err != nil || p.inputs.Level(overlap.Broken).Weight() < Warning.Weight() {
		return nil, nil, err
	}
	subject := p.LaneSubject(lane, lanes.List)
	for _, finding := range Waive(subject, Grade(subject, overlap.Gate, overlap.FailedTests(subject))).Findings {
		isOutdated := finding.Level == Note
		finding.Level = Warning
		if isOutdated {
			outdated = append(outdated, finding)
		} else {
			standing = append(standing, finding)
		}
	}
	return standing, outdated, nil
}
