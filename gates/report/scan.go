package report

import (
	"fmt"
	"strings"

	"gitgm/gates/search"
	"gitgm/gates/step"
	"gitgm/gitops/shellword"
)

// Scan tells what a scan found and, after a miss, what to try next. Label is the concern's, if it has one.
func Scan(result *search.Result, label string, opts Options) string {
	var text strings.Builder
	for _, warning := range result.Warnings {
		fmt.Fprintf(&text, "warning: %s\n", Plain(warning))
	}
	if len(result.Hits) > 0 {
		return text.String() + opts.hits(result.Hits, result.Lane)
	}
	switch {
	case result.Attempts == 0:
		text.WriteString("no function is like the draft\n")
	case result.Absent:
		fmt.Fprintf(&text, "absent: %d different queries found nothing, so write it\n", result.Misses)
	default:
		fmt.Fprintf(&text, "no hit: %d of the %d different queries that must miss before it counts as absent\n", result.Misses, search.Misses)
	}
	if len(result.Near) > 0 {
		text.WriteString("\nnear:\n" + opts.hits(result.Near, result.Lane))
	}
	if len(result.Suggestions) > 0 {
		text.WriteString("\ntry next:\n")
	}
	if label != "" {
		label = " --for " + shellword.Quote(label)
	}
	for _, query := range result.Suggestions {
		fmt.Fprintf(&text, "%s %s%s\n", step.GM("scan"), Plain(query), label)
	}
	return text.String()
}

func (o Options) hits(found []search.Hit, ownLane string) string {
	several := false
	for _, hit := range found {
		several = several || hit.Like != found[0].Like
	}
	var rows [][]string
	for _, hit := range found {
		var remarks []string
		if hit.Lane != ownLane {
			remarks = append(remarks, "in "+hit.Lane)
		}
		if len(hit.Lacks) > 0 {
			remarks = append(remarks, "lacks "+strings.Join(hit.Lacks, ", "))
		}
		if several {
			remarks = append(remarks, "like "+hit.Like)
		}
		if hit.Evidence != "" {
			remarks = append(remarks, hit.Evidence)
		}
		rows = append(rows, []string{fmt.Sprintf("%s:%d", hit.Path, hit.Line), hit.Symbol, strings.Join(remarks, " · ")})
	}
	return o.Table(rows)
}
