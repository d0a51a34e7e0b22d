package gates

import (
	"cmp"
	"slices"

	"gitgm/gates/internal/gate"
	"gitgm/gitops"
)

// Grade gives each finding its lane and its level, and drops those that are off.
func Grade(s *Subject, g gate.Gate, findings []Finding) []Finding {
	levels := map[string]Level{}
	for _, rule := range append(slices.Clone(g.Rules), g.Incomplete()) {
		levels[rule.ID] = s.Level(rule)
		if s.Resolving() && !rule.RefusesResolution {
			levels[rule.ID] = levels[rule.ID].AtMost(Warning)
		}
	}
	// A lane that cannot be read must not hold a hotfix back more than one that can.
	if g.Topic == AboutOverlap && s.IsHotfix() {
		levels[g.Incomplete().ID] = levels[g.Incomplete().ID].AtMost(Warning)
	}
	var kept []Finding
	for _, finding := range findings {
		finding.Lane = cmp.Or(finding.Lane, s.Lane.Name)
		finding.Level = levels[finding.Rule].AtMost(finding.Level)
		if s.IsHotfixOver(finding) {
			finding.Level = finding.Level.AtMost(Warning)
		}
		nameItems(s, finding.Related)
		if finding.Level != Off {
			kept = append(kept, finding)
		}
	}
	return kept
}

// nameItems adds the item that each related lane works on.
func nameItems(s *Subject, related []Related) {
	for i := range related {
		j := slices.IndexFunc(s.Others, func(lane *gitops.Lane) bool { return lane.Name == related[i].Lane })
		if j >= 0 && related[i].Item == "" {
			claim, _ := s.Claims.Current(s.Others[j])
			related[i].Item = claim.Item
		}
	}
}
