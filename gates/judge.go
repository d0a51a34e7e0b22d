package gates

import (
	"cmp"
	"errors"
	"fmt"
	"runtime/debug"
	"slices"
	"strings"
	"sync"
	"time"

	"gitgm/gates/internal/gate"
	"gitgm/gates/step"
	"gitgm/gitops"
)

// Judge runs gates side by side on a subject, and settles their findings.
func (p *Project) Judge(s *gate.Subject, chosen []gate.Gate) []Finding {
	return p.verdict(s, chosen).Findings
}

// verdict is judge, with the findings that were waived.
func (p *Project) verdict(s *gate.Subject, chosen []gate.Gate) *Result {
	found := make([][]Finding, len(chosen))
	var running sync.WaitGroup
	for i, g := range chosen {
		running.Go(func() { found[i] = p.Grade(s, g, runGate(s, g)) })
	}
	running.Wait()
	return p.Waive(s.Lane, slices.Concat(found...))
}

// runGate turns a gate's failure into a finding, so that it is neither a silent pass nor the end of the others.
func runGate(s *gate.Subject, g gate.Gate) (findings []Finding) {
	started := time.Now()
	log := s.Repo.Store.Logger("gates")
	defer func() {
		if fault := recover(); fault != nil {
			log.Error("a gate panicked", "gate", g.Name, "lane", s.Lane.Name, "cause", fmt.Sprint(fault), "stack", string(debug.Stack()))
			findings = Incomplete(s, g, fmt.Errorf("a fault in git gm: %v", fault))
		}
	}()
	if len(g.Rules) > 0 && !s.On(g.Rules...) {
		return nil
	}
	findings, err := g.Run(s)
	log.Debug("ran", "gate", g.Name, "lane", s.Lane.Name, "files", len(s.Changes), "findings", len(findings), "problem", err, "took", time.Since(started))
	return append(findings, Incomplete(s, g, err)...)
}

func Incomplete(s *gate.Subject, g gate.Gate, err error) []Finding {
	if err == nil {
		return nil
	}
	if joined, ok := err.(interface{ Unwrap() []error }); ok {
		var findings []Finding
		for _, each := range joined.Unwrap() {
			findings = append(findings, Incomplete(s, g, each)...)
		}
		return slices.CompactFunc(findings, func(a, b Finding) bool { return a.Message == b.Message })
	}
	var file *gate.Unjudged
	if errors.As(err, &file) {
		return []Finding{unjudgedFile(s, g, file)}
	}
	obstacle := &gate.Obstacle{}
	errors.As(err, &obstacle)
	return []Finding{{
		Rule: g.Incomplete().ID, Level: obstacle.Level, Path: obstacle.Path, Line: obstacle.Line,
		Message: strings.Join(strings.Fields(err.Error()), " "), Next: obstacle.Next.Else(remedy(s.Repo, err)),
	}}
}

// remedy names the fetch that a shallow or partial clone needs.
func remedy(repo *gitops.Repo, err error) step.Step {
	if errors.Is(err, gitops.ErrShallow) {
		return step.Git("fetch", "--unshallow")
	}
	if remote := repo.PartialRemote(); remote != "" {
		return step.Say("this partial clone lacks content, and git gm never downloads").Run(step.Git("fetch", "--refetch", "--no-filter", remote))
	}
	if repo.Shallow {
		return step.Git("fetch", "--unshallow")
	}
	return step.GM("doctor")
}

// Grade gives each finding its lane and its level, and drops those that are off.
func (p *Project) Grade(s *gate.Subject, g gate.Gate, findings []Finding) []Finding {
	levels := map[string]Level{}
	for _, rule := range append(slices.Clone(g.Rules), g.Incomplete()) {
		levels[rule.ID] = s.Level(rule)
		if s.Resolving() && !rule.RefusesResolution {
			levels[rule.ID] = levels[rule.ID].AtMost(Warning)
		}
	}
	var kept []Finding
	for _, finding := range findings {
		finding.Lane = cmp.Or(finding.Lane, s.Lane.Name)
		finding.Level = levels[finding.Rule].AtMost(finding.Level)
		p.nameItems(s, finding.Related)
		if finding.Level != Off {
			kept = append(kept, finding)
		}
	}
	return kept
}

// nameItems adds the item that each related lane works on.
func (p *Project) nameItems(s *gate.Subject, related []Related) {
	for i := range related {
		j := slices.IndexFunc(s.Others, func(lane *gitops.Lane) bool { return lane.Name == related[i].Lane })
		if j >= 0 && related[i].Item == "" {
			claim, _ := p.Claims().Current(s.Others[j])
			related[i].Item = claim.Item
		}
	}
}
