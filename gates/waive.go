package gates

import (
	"slices"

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
	for _, finding := range findings {
		if i := slices.IndexFunc(waivers, func(w ledger.Waiver) bool { return w.Covers(finding.Rule, finding.Path) }); i >= 0 {
			waived = append(waived, Waived{finding, waivers[i].Why})
		} else {
			kept = append(kept, finding)
		}
	}
	result := NewResult(kept)
	result.Waived = waived
	return result
}
