package overlap

import (
	"gitgm/gates/internal/gate"
	"gitgm/gates/step"
)

// adviseHotfix tells the base not to wait for a lane, and not to merge one, which would land its unfinished work.
func adviseHotfix(s *gate.Subject, findings []gate.Finding) {
	for _, rule := range []*gate.Rule{Conflict, Claimed, Assumption, Sequence} {
		for i, finding := range findings {
			if finding.Rule == rule.ID && s.IsHotfixOver(finding) {
				goOn := step.Say("go on, and let %s know that it has to adapt", finding.Related[0].Lane)
				findings[i].Next = goOn.Or(gate.Allow(rule, finding.Path))
			}
		}
	}
}
