package gates

import (
	"slices"

	"gitgm/gates/internal/rules/overlap"
	"gitgm/gates/ledger"
)

// Waived is a finding that a waiver took out, with the reason on record.
type Waived struct {
	Finding
	Why string `json:"why"`
}

// Waive gives the verdict on findings, less those that the waivers of the subject's lane cover.
func Waive(s *Subject, findings []Finding) *Result {
	var waivers []ledger.Waiver
	if len(findings) > 0 {
		waivers, _ = s.Ledger.Waivers(s.Lane) // the ledger gate reports the failure
	}
	var kept []Finding
	var waived []Waived
	for _, finding := range overlap.Fold(findings) {
		if i := finding.WaiverAmong(waivers); i >= 0 {
			waived = append(waived, Waived{finding, waivers[i].Why})
			continue
		}
		// On a pull request, a waiver may count only once a person has allowed it.
		if !s.Policy.Submitted && isBesideAcceptedConflict(waivers, finding) {
			finding.Level = finding.Level.AtMost(Warning)
		}
		kept = append(kept, finding)
	}
	result := NewResult(kept)
	result.Waived = waived
	return result
}

// isBesideAcceptedConflict picks an overlap that came later to a file whose conflict was allowed.
// It is news, so it is shown, but it does not refuse again a file that is known to need a merge by hand.
func isBesideAcceptedConflict(waivers []ledger.Waiver, finding Finding) bool {
	return IsMeetingInFile(finding.Rule) && slices.ContainsFunc(waivers, func(w ledger.Waiver) bool {
		return w.Rule == overlap.Conflict.ID && w.Path == finding.Path && len(w.Also) > 0
	})
}
