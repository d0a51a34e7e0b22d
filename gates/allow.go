package gates

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"gitgm/gates/ledger"
	"gitgm/gates/step"
)

// Allowed is a waiver as it was recorded.
type Allowed struct {
	Lane string `json:"lane"`
	Rule string `json:"rule"`
	Path string `json:"path"`
	Why  string `json:"why"`
	// Findings counts those that it waives now.
	Findings int `json:"findings"`
}

// Allow waives a rule's findings at a path in the current lane, present or to
// come. The path is a file or a folder, from the root or else from the current
// folder; with none, it waives the findings that have no path.
func (p *Project) Allow(ruleID, typed, why string) (*Allowed, error) {
	if _, err := FindRule(ruleID); err != nil {
		return nil, err
	}
	if isBlank(why) {
		return nil, errors.New(`a waiver needs its reason: say in --why what makes this finding acceptable`)
	}
	lane, err := p.CurrentLane()
	if err != nil {
		return nil, err
	}
	gateName, _, _ := strings.Cut(ruleID, "/")
	now, err := p.Check(CheckOptions{Gates: []string{gateName}, Stage: Stopping})
	if err != nil {
		return nil, err
	}
	present := slices.DeleteFunc(now.Findings, func(f Finding) bool { return f.Rule != ruleID })
	waiver := ledger.Waiver{Rule: ruleID, Why: why, Base: lane.OnBase()}
	waiver.Path, err = typedPath(p.Repo(), lane, typed, present)
	if err != nil {
		return nil, err
	}
	allowed := &Allowed{Lane: lane.Name, Rule: ruleID, Path: waiver.Path, Why: why}
	for _, finding := range present {
		if waiver.Covers(finding.Rule, finding.Path) {
			allowed.Findings++
		}
	}
	if typed == "" && allowed.Findings == 0 && len(present) > 0 {
		return nil, fmt.Errorf("name the path, such as: %s", step.GM("allow", ruleID, present[0].Path, "--why", why))
	}
	_, err = p.Record(waiver)
	return allowed, err
}
