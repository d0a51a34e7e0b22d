package duplicate

import (
	"fmt"

	"gitgm/gates/internal/code/index"
	"gitgm/gates/internal/code/similar"
	"gitgm/gates/internal/gate"
	"gitgm/gates/step"
)

// Concern is a new function that does an existing one's job in other words.
var Concern = &gate.Rule{
	ID: "duplicate/concern", Standard: gate.Warning, Strict: gate.Error,
	Summary: "A new function does the job of an existing one, in this or another lane, in other words.",
	Why: "A search in one set of words misses a helper that was named in another, and then two versions of one job drift apart. " +
		"The rule weighs names, docs, calls, literals, types and shape. It can be wrong, so read the function that it names.",
	Example: "api/retry.go adds withRetries, which loops and sleeps between tries, as backoff.Do does.",
	WaysOut: []step.Step{
		step.Say("Call the original; export it or move it if it is out of reach."),
		step.Say("Extend the original, if it does most of the job."),
		step.Say("Delete the original in the same change, if the new one is to replace it."),
		step.Join(step.Say("If the jobs differ, say how: "), step.GM("allow", "duplicate/concern", "PATH", "--why", step.Blank)),
	},
}

func findConcern(q *search, fn added) (*gate.Finding, error) {
	profile := similar.Describe(fn.File, fn.Function)
	if !similar.Judged(similar.Function{Path: fn.Path, Profile: &profile}) {
		return nil, nil
	}
	matches := q.index.Rank(fn.Path, fn.File, fn.Function, q.notBefore(fn))
	var named *index.Match
	var finding *gate.Finding
	for i := range matches {
		// A lane that came later does not excuse a rewrite of what was there before.
		if m := &matches[i]; m.Duplicate && (finding == nil || finding.Level != "") {
			if other := q.finding(Concern, fn, &m.Function); finding == nil || other.Level == "" {
				named = m
				finding = other
			}
		}
	}
	if finding == nil {
		return nil, nil
	}
	finding.Message = fmt.Sprintf("%s does the job of %s: %s", fn.Symbol(), where(&named.Function), named.Evidence)
	for i := range matches {
		if m := &matches[i]; m != named && m.Plausible {
			finding.Related = append(finding.Related, q.finding(Concern, fn, &m.Function).Related...)
		}
	}
	return finding, nil
}
