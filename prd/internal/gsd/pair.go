package gsd

import (
	"slices"
	"strings"

	"gitgm/prd/internal/label"
)

// pairSummaries returns each plan's summary among a folder's files, or "". A summary with a plan's own name is
// that plan's alone. Any other goes by its id.
func (f *folder) pairSummaries(files []string) []string {
	summaries := make([]string, len(f.plans))
	for i, p := range f.plans {
		swapped, added := ownSummaries(p.inside)
		for _, name := range []string{added, swapped} {
			if at := slices.IndexFunc(files, func(file string) bool { return strings.EqualFold(file, name) }); at >= 0 {
				summaries[i] = files[at]
			}
		}
	}
	if !slices.Contains(summaries, "") {
		return summaries
	}
	// The shortest name goes first, so that 03-01-SUMMARY.md comes before 03-01-FIX-SUMMARY.md.
	for _, file := range slices.SortedStableFunc(slices.Values(files), func(a, b string) int { return len(a) - len(b) }) {
		stem, isSummary := stemOf(file, summaryWord)
		if !isSummary || slices.Contains(summaries, file) {
			continue
		}
		for i, p := range f.plans {
			if summaries[i] != "" || !f.isSummaryOf(p, file, stem) {
				continue
			}
			summaries[i] = file
			if !f.isQuick() {
				break
			}
		}
	}
	return summaries
}

// isSummaryOf takes 21-01-SUMMARY.md for 21-01-slug-PLAN.md, and the summary of a quick task for all its plans.
func (f *folder) isSummaryOf(p planFile, file, stem string) bool {
	id := f.key(f.idOf(file, stem))
	if f.isQuick() {
		return len(f.plans) == 1 || id == f.key(p.ID) || id == f.key(f.phase())
	}
	// 02-SUMMARY.md in phase 2 is the whole phase's, and not that of 02-02.
	if label.Unpadded(stem) == label.Unpadded(f.number) && !strings.Contains(file, "/") {
		return len(f.plans) == 1 && id == f.key(p.ID)
	}
	return id == f.key(p.ID) || strings.Contains(id, "-") && strings.HasPrefix(f.key(p.ID), id+"-")
}
