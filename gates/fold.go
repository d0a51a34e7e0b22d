package gates

import "gitgm/gates/internal/rules/overlap"

// Unfold gives a finding about a file that several lanes share as one for each pair of lanes. NewResult joins them again.
func Unfold(findings []Finding) []Finding { return overlap.Unfold(findings) }
