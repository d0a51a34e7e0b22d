package gates

import (
	"slices"

	"gitgm/gates/internal/gate"
	"gitgm/gates/internal/rules/overlap"
	"gitgm/gitops"
)

// IsBreak reports whether a rule is about changes that merge cleanly and then fail.
func IsBreak(rule string) bool { return rule == overlap.Assumption.ID || rule == overlap.Sequence.ID }

// BreaksAfter finds what a lane's commits would break if they were merged after the base, and after those of
// some lanes that go first. All are about to merge, so each finding has its rule's level, even for a bare branch.
func (p *Project) BreaksAfter(lane *gitops.Lane, lanes []*gitops.Lane) []Finding {
	return p.judgeAfter(overlap.Breaks, lane, lanes)
}

func (p *Project) judgeAfter(g gate.Gate, lane *gitops.Lane, lanes []*gitops.Lane) []Finding {
	subject := p.LaneSubject(lane.With(nil), lanes)
	var findings []Finding
	for _, finding := range Judge(subject, []gate.Gate{g}).Findings {
		rule := slices.IndexFunc(g.Rules, func(rule *gate.Rule) bool { return rule.ID == finding.Rule })
		if rule < 0 {
			continue // the lane's own check reports what could not be judged
		}
		with := finding.Related[0]
		at := slices.IndexFunc(subject.Others, func(other *gitops.Lane) bool { return other.Name == with.Lane })
		against := subject.Against
		if IsBreak(finding.Rule) {
			against = subject.AgainstInBreak
		}
		if at >= 0 && against(subject.Others[at], finding.Path, with.Path).Rank != gate.Second {
			continue
		}
		finding.Level = subject.Level(g.Rules[rule])
		findings = append(findings, finding)
	}
	return findings
}

// RefusedBreaks gives, by name, each of some lanes that the settings keep from merging with the base or with another of them, and why.
func (p *Project) RefusedBreaks(lanes []*gitops.Lane) map[string]Finding {
	refusing := overlap.Breaks
	if p.inputs.Level(overlap.Assumption) != Error && p.inputs.Level(overlap.Sequence) != Error {
		refusing = overlap.CaseCollisions
	}
	refused := map[string]Finding{}
	for _, lane := range lanes {
		findings := p.judgeAfter(refusing, lane, lanes)
		if at := slices.IndexFunc(findings, func(f Finding) bool { return f.Level == Error }); at >= 0 {
			refused[lane.Name] = findings[at]
		}
	}
	return refused
}

// MayBreakAnew reports whether a move of the base can make or mend a break with a lane. It merges nothing.
func (p *Project) MayBreakAnew(lane *gitops.Lane, from, to gitops.OID) bool {
	return overlap.MayBreakAnew(p.inputs, lane, from, to)
}
