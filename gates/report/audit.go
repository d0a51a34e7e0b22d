package report

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"gitgm/gates"
)

// maxAuditRows is how many lines a part of an audit takes before the rest are counted.
const maxAuditRows = 15

// Audit writes an audit as text, JSON, Markdown or SARIF.
func Audit(w io.Writer, audit *gates.Audit, opts Options) error {
	switch opts.Format {
	case JSON:
		return Object(w, audit)
	case SARIF:
		return writeSARIF(w, audit.Findings(), opts.Version)
	}
	sections := []section{{title: auditHeadline(audit)}, opts.branchRows(audit), mergeOrderRows(audit)}
	sections = append(sections, opts.leftoverSections(audit)...)
	findings, folded := opts.auditFindings(audit)
	if opts.Format == Markdown {
		text := "# git gm audit\n\n" + sectionsMarkdown(sections)
		if len(findings) > 0 {
			text += "\n## Findings\n\n"
		}
		for _, finding := range findings {
			text += MarkdownFinding(finding)
		}
		return write(w, text+folded)
	}
	text := opts.sectionsText(sections)
	if len(findings) > 0 {
		text += "\n" + opts.findingsText(findings)
	}
	if folded != "" {
		text += opts.Prose("", strings.TrimSpace(folded))
	}
	return write(w, text)
}

// auditFindings keeps what a maintainer must act on, and counts the rest: what
// abandoned branches hold, and the overlaps that the merge order has settled.
func (o Options) auditFindings(audit *gates.Audit) (shown []gates.Finding, folded string) {
	var rest []gates.Finding
	for _, branch := range audit.Branches {
		for _, finding := range branch.Findings {
			settled := finding.Level != gates.Error && slices.Contains([]string{"overlap/conflict", "overlap/file"}, finding.Rule)
			if !o.Verbose && (settled || finding.Level == gates.Note || branch.State == gates.StaleBranch) {
				rest = append(rest, finding)
			} else {
				shown = append(shown, finding)
			}
		}
	}
	if len(rest) > 0 {
		folded = "\nNot shown: " + Tally(rest) + " (--verbose shows them)\n"
	}
	return o.onceAPair(gates.NewResult(shown).Findings), folded
}

func auditHeadline(audit *gates.Audit) string {
	var counts []string
	for _, state := range gates.BranchStates() {
		inState := slices.DeleteFunc(slices.Clone(audit.Branches), func(b gates.Branch) bool { return b.State != state })
		if len(inState) > 0 {
			counts = append(counts, fmt.Sprintf("%d %s", len(inState), state))
		}
	}
	line := fmt.Sprintf("%s against %s", gates.Count(len(audit.Branches), "branch"), audit.Base)
	if len(counts) > 0 {
		line += ": " + strings.Join(counts, ", ")
	}
	if audit.Skipped > 0 {
		line += fmt.Sprintf(" (%d more with no sign of an agent: --all takes them)", audit.Skipped)
	}
	return line
}

func (o Options) branchRows(audit *gates.Audit) section {
	table := section{headed: true, rows: [][]string{{"BRANCH", "AGENT", "STATE", "LAST COMMIT", "NEEDS"}}}
	if o.Verbose {
		table.rows[0] = append(table.rows[0], "EVIDENCE")
	}
	shown, hidden := map[gates.BranchState]int{}, 0
	for _, branch := range audit.Branches {
		settled := branch.State == gates.StaleBranch || branch.State == gates.MergedWork || branch.State == gates.EmptyBranch
		if shown[branch.State]++; settled && !o.Verbose && shown[branch.State] > maxAuditRows {
			hidden++
			continue
		}
		agent, age := cmp.Or(branch.Agent, "-"), "-"
		if !branch.Updated.IsZero() {
			age = Age(branch.Updated)
		}
		if branch.State == gates.Blocked && branch.Needs == "" {
			branch.Needs = "nothing, if merged in the order below"
		}
		row := []string{branch.Name, agent, string(branch.State), age, cmp.Or(branch.Needs, "-")}
		if o.Verbose {
			row = append(row, strings.Join(branch.Evidence, "; "))
		}
		table.rows = append(table.rows, row)
	}
	if len(table.rows) == 1 {
		return section{}
	}
	if !o.Verbose {
		table.more = "--verbose shows how each agent was recognised"
	}
	if hidden > 0 {
		table.more = fmt.Sprintf("and %d more; --verbose shows all, and how each agent was recognised", hidden)
	}
	return table
}

func mergeOrderRows(audit *gates.Audit) section {
	order := section{title: "Merge order, proved by trial merges"}
	for i, name := range audit.MergeOrder {
		order.rows = append(order.rows, []string{fmt.Sprint(i + 1), name})
	}
	if len(order.rows) == 0 {
		return section{}
	}
	return order
}

func (o Options) leftoverSections(audit *gates.Audit) []section {
	same, stranded := section{title: "The same work twice"}, section{title: "Stranded work"}
	waivers, stops := section{title: "Waivers"}, section{title: "Stops that were let go"}
	cleanUp := section{title: "To clean up (nothing was deleted)", code: true}
	for _, pair := range audit.SameWork {
		same.rows = append(same.rows, []string{pair.Branches[0], pair.Branches[1], pair.Evidence})
	}
	for _, work := range audit.Stranded {
		stranded.rows = append(stranded.rows, []string{work.Where, work.What, "next: " + work.Next})
	}
	for _, branch := range audit.Branches {
		for _, waiver := range branch.Waivers {
			waivers.rows = append(waivers.rows, []string{branch.Name, waiver.Rule, waiver.Path, waiver.Why})
		}
		for _, stop := range branch.LetGo {
			stops.rows = append(stops.rows, []string{branch.Name, Age(stop.Time), strings.Join(stop.Rules, ", "), stop.Snapshot})
		}
	}
	for _, command := range audit.CleanUp {
		cleanUp.rows = append(cleanUp.rows, []string{command})
	}
	sections := slices.DeleteFunc([]section{same, stranded, waivers, stops, cleanUp}, func(s section) bool { return len(s.rows) == 0 })
	for i := range sections {
		if s := &sections[i]; !o.Verbose && len(s.rows) > maxAuditRows+1 {
			s.rows, s.more = s.rows[:maxAuditRows], fmt.Sprintf("and %d more (--verbose shows them)", len(s.rows)-maxAuditRows)
		}
	}
	if !audit.Recorded && len(audit.Branches) > 0 {
		sections = append(sections, section{title: "Waivers and stops: not recorded in this clone (git gm sync fetches a ledger, if there is one)"})
	}
	return sections
}

// History writes a look back as text, JSON, Markdown or SARIF.
func History(w io.Writer, history *gates.History, opts Options) error {
	switch opts.Format {
	case JSON:
		return Object(w, history)
	case SARIF:
		return writeSARIF(w, history.Findings, opts.Version)
	}
	var undeclared, collisions section
	for _, item := range history.Items {
		if files := gates.Some(item.Undeclared); opts.Verbose && files != "" {
			undeclared.rows = append(undeclared.rows, []string{item.ID, strings.Join(item.Undeclared, ", ")})
		} else if files != "" {
			undeclared.rows = append(undeclared.rows, []string{item.ID, files})
		}
	}
	for _, collision := range history.Collisions {
		shown := "the plan did not show it"
		if collision.Declared {
			shown = "both declared it"
		}
		collisions.rows = append(collisions.rows, []string{collision.Items[0] + " and " + collision.Items[1], gates.Some(collision.Files), shown})
	}
	undeclared.title = fmt.Sprintf("%d of %d changed files that they had not declared", len(undeclared.rows), len(history.Items))
	collisions.title = fmt.Sprintf("%d of %s in one wave changed the same file", len(collisions.rows), gates.Count(history.Pairs, "pair"))
	sections := []section{{title: fmt.Sprintf("%s; commits name %d of them", gates.Count(history.Finished, "finished item"), len(history.Items))}}
	if len(history.Items) > 0 {
		sections = append(sections, undeclared, collisions)
	}
	if opts.Format == Markdown {
		return write(w, "# git gm audit: a look back\n\n"+sectionsMarkdown(sections))
	}
	return write(w, opts.sectionsText(sections))
}
