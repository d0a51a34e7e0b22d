package report

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"gitgm/gates"
	"gitgm/gates/audit"
	"gitgm/gates/phrase"
	"gitgm/gates/step"
)

// maxAuditRows is how many lines a part of an audit takes before the rest are counted.
const maxAuditRows = 15

// whereToStep keeps a maintainer from running a branch's "git merge" on the base.
const whereToStep = "Take each next step on the branch that its finding names"

// Audit writes an audit as text, JSON, Markdown or SARIF.
func Audit(w io.Writer, audited *audit.Report, opts Options) error {
	switch opts.Format {
	case JSON:
		return Object(w, audited)
	case SARIF:
		return writeSARIF(w, audited.Findings(), opts.Version)
	}
	sections := []section{{title: auditHeadline(audited)}, opts.branchRows(audited), mergeOrderRows(audited), landRow(audited)}
	sections = append(sections, opts.leftoverSections(audited)...)
	findings, folded := opts.auditFindings(audited)
	if opts.Format == Markdown {
		text := "# git gm audit\n\n" + sectionsMarkdown(sections)
		if len(findings) > 0 {
			text += "\n## Findings\n\n" + whereToStep + ".\n\n"
		}
		for _, finding := range findings {
			text += MarkdownFinding(finding)
		}
		return write(w, text+folded)
	}
	text := opts.sectionsText(sections)
	if len(findings) > 0 {
		text += "\n" + opts.wrapped("Findings. "+whereToStep, "") + opts.findingsText(findings)
	}
	if folded != "" {
		text += opts.Prose("", strings.TrimSpace(folded))
	}
	return write(w, text)
}

// auditFindings keeps what a maintainer must act on, and counts the rest: what
// abandoned branches hold, and the overlaps that the merge order accounts for.
func (o Options) auditFindings(audited *audit.Report) (shown []gates.Finding, folded string) {
	var rest []gates.Finding
	for _, branch := range audited.Branches {
		for _, finding := range branch.Findings {
			isInOrder := finding.Level != gates.Error && slices.Contains([]string{"overlap/conflict", "overlap/file"}, finding.Rule)
			// Two lanes that have committed nothing are in no order, and neither is refused.
			isUnordered := finding.Rule == "overlap/conflict" && !finding.Resolvable && branch.HasUncommitted(finding.Path)
			isMinor := isInOrder && !isUnordered || finding.Level == gates.Note || branch.State == audit.Stale
			if isMinor && !o.Verbose {
				rest = append(rest, finding)
			} else {
				shown = append(shown, finding)
			}
		}
	}
	if len(rest) > 0 {
		folded = "\nNot shown: " + Tally(rest) + " (--verbose shows them)\n"
		if !gates.NewResult(rest).OK {
			folded = "\nNot shown: " + Tally(rest) + "; the errors are those of stale branches (--verbose shows them)\n"
		}
	}
	return o.saidOnce(gates.NewResult(shown).Findings), folded
}

func auditHeadline(audited *audit.Report) string {
	var counts []string
	for _, state := range audit.States() {
		if n := len(inState(audited, state)); n > 0 {
			counts = append(counts, fmt.Sprintf("%d %s", n, state))
		}
	}
	line := fmt.Sprintf("%s against %s", phrase.Count(len(audited.Branches), "branch"), audited.Base)
	if len(counts) > 0 {
		line += ": " + strings.Join(counts, ", ")
	}
	if audited.Skipped > 0 {
		line += fmt.Sprintf(" (%d more with no sign of an agent: --all takes them)", audited.Skipped)
	}
	return line
}

// branchRows lists every branch that is at work, and of those that are not, the newest.
func (o Options) branchRows(audited *audit.Report) section {
	table := section{heads: []string{"Branch", "Agent", "State", "Last commit", "Needs"}}
	var left []string
	for _, state := range audit.States() {
		branches := inState(audited, state)
		if state == audit.Stale || state == audit.Merged || state == audit.Empty {
			slices.SortStableFunc(branches, func(a, b audit.Branch) int { return b.Updated.Compare(a.Updated) })
			if !o.Verbose && len(branches) > maxAuditRows+1 {
				left = append(left, fmt.Sprintf("%d more %s", len(branches)-maxAuditRows, state))
				branches = branches[:maxAuditRows]
			}
		}
		for _, branch := range branches {
			age := "-"
			if !branch.Updated.IsZero() {
				age = Age(branch.Updated)
			}
			table.rows = append(table.rows, []string{branch.Name, cmp.Or(branch.Agent, "-"), string(state), age, cmp.Or(branch.Needs, "-")})
		}
	}
	if len(table.rows) == 0 {
		return section{}
	}
	if len(left) > 0 {
		table.more = "and " + strings.Join(left, ", ") + " (--verbose shows them)"
	}
	return table
}

func inState(audited *audit.Report, state audit.State) []audit.Branch {
	return slices.DeleteFunc(slices.Clone(audited.Branches), func(b audit.Branch) bool { return b.State != state })
}

func mergeOrderRows(audited *audit.Report) section {
	var order section
	for i, name := range audited.MergeOrder {
		order.title = "Merge order: it merges, and has not been tested"
		if audited.Tested {
			order.title = "Merge order, proved: it merges, and has passed the test"
		}
		if with := breaksWith(audited, name, audited.MergeOrder[:i]); len(with) > 0 && !audited.Tested {
			name += " (may break with " + phrase.Some(with) + ")"
		}
		order.rows = append(order.rows, []string{name})
	}
	if stale := len(inState(audited, audit.Stale)); stale > 0 {
		order.more = "--revive gives the " + phrase.Count(stale, "stale branch") + " a place in the merge order too"
	}
	return order
}

// breaksWith names those of the base and of some earlier branches with which a branch merges cleanly and then fails.
func breaksWith(audited *audit.Report, name string, earlier []string) []string {
	at := slices.IndexFunc(audited.Branches, func(b audit.Branch) bool { return b.Name == name })
	return slices.DeleteFunc(append([]string{audited.Base}, earlier...), func(other string) bool {
		return !slices.ContainsFunc(audited.Branches[at].Findings, func(f gates.Finding) bool {
			return gates.IsBreak(f.Rule) && f.Related[0].Lane == other
		})
	})
}

func landRow(audited *audit.Report) section {
	if audited.Land.IsZero() {
		return section{}
	}
	return section{title: "To test that order and land it", code: true, rows: [][]string{{audited.Land.Line()}}}
}

func (o Options) leftoverSections(audited *audit.Report) []section {
	same := section{title: "The same work twice", heads: []string{"Branch", "And", "Evidence"}}
	stranded := section{title: "Stranded work", heads: []string{"Where", "What", "To save it"}}
	waivers := section{title: "Waivers", heads: []string{"Branch", "Rule", "Path", "Why"}}
	stops := section{title: "Stops that were let go", heads: []string{"Branch", "When", "Not cleared", "Snapshot"}}
	marks := section{title: "How agents were recognised", heads: []string{"Branch", "Evidence"}}
	cleanUp := section{title: "To clean up (nothing was deleted)", code: true}
	var drop section
	if !audited.Drop.IsZero() {
		drop = section{title: cleanUp.title, code: true, rows: [][]string{{audited.Drop.Line()}}}
		cleanUp.title = "Or with plain git, which also takes empty and remote branches"
	}
	for _, pair := range audited.SameWork {
		same.rows = append(same.rows, []string{pair.Branches[0], pair.Branches[1], pair.Evidence})
	}
	for _, work := range audited.Stranded {
		stranded.rows = append(stranded.rows, []string{work.Where, work.What, work.Next.Line()})
	}
	for _, branch := range audited.Branches {
		// A name that says the agent is its own evidence.
		if len(branch.Evidence) > 0 && (o.Verbose || !strings.Contains(branch.Name, branch.Agent)) {
			marks.rows = append(marks.rows, []string{branch.Name, strings.Join(branch.Evidence, "; ")})
		}
		for _, waiver := range branch.Waivers {
			rules := append([]string{waiver.Rule}, waiver.Also...)
			where := waiver.Path
			if waiver.From != "" {
				where += " from " + waiver.From
			}
			waivers.rows = append(waivers.rows, []string{branch.Name, strings.Join(rules, ", "), where, waiver.Why})
		}
		for _, stop := range branch.UnfinishedStops {
			stops.rows = append(stops.rows, []string{branch.Name, Age(stop.Time), strings.Join(stop.Rules, ", "), stop.Snapshot})
		}
	}
	for _, command := range audited.CleanUp {
		cleanUp.rows = append(cleanUp.rows, []string{command})
	}
	sections := slices.DeleteFunc([]section{same, stranded, waivers, stops, marks, drop, cleanUp}, func(s section) bool { return len(s.rows) == 0 })
	for i := range sections {
		if s := &sections[i]; !o.Verbose && len(s.rows) > maxAuditRows+1 {
			s.more = fmt.Sprintf("and %d more (--verbose shows them)", len(s.rows)-maxAuditRows)
			s.rows = s.rows[:maxAuditRows]
		}
	}
	if audited.Fetch != "" {
		sections = append(sections, section{title: "This clone does not fetch every branch. To audit the rest", code: true, rows: [][]string{{audited.Fetch}}})
	}
	if !audited.Recorded && len(audited.Branches) > 0 {
		sections = append(sections, section{title: fmt.Sprintf("Waivers and stops: not recorded in this clone (%s fetches a ledger, if there is one)", step.GM("sync"))})
	}
	return sections
}
