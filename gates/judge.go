package gates

import (
	"fmt"
	"runtime/debug"
	"slices"
	"sync"
	"time"

	"gitgm/gates/internal/gate"
)

// Judge runs gates side by side on a subject, and applies levels and waivers to what they find.
func Judge(s *Subject, chosen []gate.Gate) *Result {
	found := make([][]Finding, len(chosen))
	var running sync.WaitGroup
	for i, g := range chosen {
		running.Go(func() { found[i] = Grade(s, g, runGate(s, g)) })
	}
	running.Wait()
	return Waive(s, slices.Concat(found...))
}

// runGate turns a gate's failure into a finding, so that it is neither a silent pass nor the end of the others.
func runGate(s *Subject, g gate.Gate) (findings []Finding) {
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
