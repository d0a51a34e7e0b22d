package report

import (
	"fmt"
	"io"
	"strings"

	"gitgm/gates/audit"
	"gitgm/gates/phrase"
)

// History writes the audit of past work as text, JSON, Markdown or SARIF.
func History(w io.Writer, history *audit.History, opts Options) error {
	switch opts.Format {
	case JSON:
		return Object(w, history)
	case SARIF:
		return writeSARIF(w, history.Findings, opts.Version)
	}
	undeclared := section{heads: []string{"Item", "Files"}}
	overlaps := section{heads: []string{"Items", "Files", "In the plan"}}
	for _, item := range history.Items {
		if files := phrase.Some(item.Undeclared); opts.Verbose && files != "" {
			undeclared.rows = append(undeclared.rows, []string{item.ID, strings.Join(item.Undeclared, ", ")})
		} else if files != "" {
			undeclared.rows = append(undeclared.rows, []string{item.ID, files})
		}
	}
	for _, overlap := range history.Overlaps {
		shown := "the plan did not show it"
		if overlap.Declared {
			shown = "both declared it"
		}
		overlaps.rows = append(overlaps.rows, []string{overlap.Items[0] + " and " + overlap.Items[1], phrase.Some(overlap.Files), shown})
	}
	undeclared.title = fmt.Sprintf("%d of %d changed files that they had not declared", len(undeclared.rows), len(history.Items))
	overlaps.title = fmt.Sprintf("%d of %s in one wave changed the same file", len(overlaps.rows), phrase.Count(history.Pairs, "pair"))
	sections := []section{{title: fmt.Sprintf("%s; commits name %d of them", phrase.Count(history.Finished, "finished item"), len(history.Items))}}
	if len(history.Items) > 0 {
		sections = append(sections, undeclared, overlaps)
	} else if history.Finished > 0 {
		sections = append(sections, section{title: `A commit names an item in its subject: "feat(02-03): …", "[login] …" or "login: …"`})
	}
	if history.Shallow {
		sections = append(sections, section{title: "This clone is shallow, so older commits were not seen: git fetch --unshallow"})
	}
	if opts.Format == Markdown {
		return write(w, "# git gm audit: a look back\n\n"+sectionsMarkdown(sections))
	}
	return write(w, opts.sectionsText(sections))
}
