package gates

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"gitgm/gates/ledger"
	"gitgm/gates/step"
	"gitgm/gitops"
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
	if waiver.Path, err = p.typedPath(lane, typed, present); err != nil {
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

// typedPath reads a typed path: as the place of a finding, else as something that exists, else from the root.
func (p *Project) typedPath(lane *gitops.Lane, typed string, present []Finding) (string, error) {
	if typed == "" {
		return "", nil
	}
	readings := p.PathsMeant(typed)
	if len(readings) == 0 {
		return "", fmt.Errorf("%s is outside the repository", typed)
	}
	for _, reading := range readings {
		for _, finding := range present {
			// A report shows a place as path:line.
			if reading == finding.Path || reading == fmt.Sprintf("%s:%d", finding.Path, finding.Line) {
				return finding.Path, nil
			}
		}
	}
	for _, reading := range readings {
		info, err := os.Lstat(filepath.Join(p.Repo().Root, reading))
		if err == nil && info.IsDir() {
			return reading + "/", nil
		}
		if _, changed := lane.Change(reading); changed || err == nil {
			return reading, nil
		}
	}
	if strings.HasSuffix(typed, "/") {
		return readings[0] + "/", nil
	}
	return readings[0], nil
}

// PathsMeant lists what a typed path may mean, from the root, the likelier first.
func (p *Project) PathsMeant(typed string) []string {
	repo := p.Repo()
	meanings := []string{typed, filepath.Join(repo.Prefix, typed)}
	if filepath.IsAbs(typed) {
		if folder, err := filepath.EvalSymlinks(filepath.Dir(typed)); err == nil {
			typed = filepath.Join(folder, filepath.Base(typed))
		}
		inside, _ := filepath.Rel(repo.Root, typed)
		meanings = []string{inside}
	} else if typed == "." || strings.HasPrefix(filepath.ToSlash(typed), "./") {
		slices.Reverse(meanings)
	}
	var readings []string
	for _, meaning := range meanings {
		if filepath.IsLocal(meaning) {
			readings = append(readings, filepath.ToSlash(filepath.Clean(meaning)))
		}
	}
	return readings
}
