package cli

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"gitgm/cmd/git-gm/internal/runner"
	"gitgm/cmd/git-gm/internal/runner/brief"
	"gitgm/gates/phrase"
	"gitgm/gates/report"
	"gitgm/gates/step"
	"gitgm/gitops/shellword"
)

// maxReasonLines keeps one agent's long account from hiding the rest of the report.
const maxReasonLines = 20

// maxSetAside keeps a long backlog from doing the same. The tally counts all of it.
const maxSetAside = 5

func runText(ran *runner.Report) string {
	var text strings.Builder
	outcomes := ran.Items
	complete := 0
	if ran.Goal != nil {
		outcomes = append(slices.Clone(outcomes), *ran.Goal)
	}
	var aside []string
	resumable := !ran.OK && !slices.ContainsFunc(outcomes, awaitsEdit)
	for i, outcome := range outcomes {
		switch {
		case outcome.Result == runner.Complete && i < len(ran.Items):
			complete++
		case outcome.Result == runner.Complete:
		case outcome.Settled() && len(aside) >= maxSetAside && outcome.Worktree == "":
		default:
			text.WriteString(outcomeText(outcome))
		}
		if outcome.Result == runner.Held && outcome.Settled() {
			aside = append(aside, outcome.ID)
		}
		if len(outcome.CheckoutChanged) > 0 {
			text.WriteString(report.Lines(fmt.Sprintf("not merged: what changed in your checkout while %s was at work, in %s", outcome.ID, phrase.Some(outcome.CheckoutChanged))))
		}
	}
	tally := fmt.Sprintf("%d of %s complete", complete, phrase.Count(len(ran.Items), "item"))
	if len(aside) > 0 {
		tally += fmt.Sprintf(", %d set aside", len(aside))
	}
	if ran.Goal != nil && ran.Goal.Result == runner.Complete {
		tally += ", and the goal is met"
	}
	if ran.Unmerged {
		tally += "; the work is in " + ran.Into
	}
	if ran.Pushed {
		tally += ", and pushed"
	}
	text.WriteString(report.Lines(tally))
	switch {
	case ran.Misstarted:
		text.WriteString("next: mend the agent's command, and run again. It starts in a new worktree, where $GM_CHECKOUT names this one\n")
	case ran.Broken != nil:
		text.WriteString(brokenRunText(ran.Broken))
	case resumable:
		text.WriteString("next: the same command resumes, and repeats nothing that is complete\n")
	case !ran.OK:
		text.WriteString("next: take the steps above; the same command then resumes, and repeats nothing that is complete\n")
	case !ran.Next.IsZero():
		text.WriteString(report.Lines(ran.Next.Line()))
	}
	return text.String()
}

func brokenRunText(broken *runner.Broken) string {
	lines := []string{broken.Message}
	for _, line := range broken.Lines {
		lines = append(lines, "  | "+line)
	}
	next := step.Say("mend that, commit any fix on %s, and run the same command; if an item is to mend it, add --no-test", broken.FixIn)
	return report.Lines(append(lines, "log: "+broken.Log, next.Line())...)
}

// awaitsEdit reports whether another run would leave an item where it is.
func awaitsEdit(outcome runner.Outcome) bool { return !outcome.Settled() && !outcome.Next.IsZero() }

func outcomeText(outcome runner.Outcome) string {
	reason := strings.Split(strings.TrimSpace(outcome.Reason), "\n")
	if len(reason) > maxReasonLines {
		reason = append(reason[:maxReasonLines], "…")
	}
	lines := []string{fmt.Sprintf("%-8s %s: %s", outcome.Result, outcome.ID, reason[0])}
	more := reason[1:]
	if outcome.Worktree != "" {
		more = append(more, fmt.Sprintf("its work is in %s, at %s", outcome.Lane, outcome.Worktree))
	}
	if outcome.Log != "" {
		more = append(more, "log: "+outcome.Log)
	}
	if !outcome.Next.IsZero() {
		more = append(more, outcome.Next.String())
	}
	if outcome.Asks {
		more = append(more, "to answer, add: --answer "+shellword.Quote(outcome.ID+"=..."))
	}
	for _, line := range more {
		lines = append(lines, strings.TrimRight("         "+line, " "))
	}
	return report.Lines(lines...)
}

func previewText(preview *runner.Preview, opts report.Options) string {
	var text strings.Builder
	if len(preview.Stages) > 0 {
		text.WriteString("stages: " + strings.Join(preview.Stages, ", ") + "\n")
	} else {
		_ = report.PlanWaves(&text, &preview.Schedule, opts) // a Builder cannot fail
	}
	rows := [][]string{{"into", preview.Into}}
	if preview.Plan != "" {
		rows = append(rows, []string{"plan", preview.Plan})
	}
	if preview.Setup != "" {
		rows = append(rows, []string{"setup", preview.Setup})
	}
	if preview.Test != "" {
		rows = append(rows, []string{"test", preview.Test})
	}
	for _, role := range brief.Roles() {
		if command, needed := preview.Commands[role]; needed {
			rows = append(rows, []string{string(role), cmp.Or(command, "(none: give --exec)")})
		}
	}
	for _, id := range slices.Sorted(maps.Keys(preview.Verify)) {
		rows = append(rows, []string{"verify " + id, preview.Verify[id]})
	}
	return text.String() + "\n" + opts.Table(rows)
}

// plainLines keeps a text's lines and tabs, and lets nothing else in it act on a terminal.
func plainLines(text string) string {
	var plain strings.Builder
	for line := range strings.Lines(text) {
		cells := strings.Split(strings.TrimRight(line, "\r\n"), "\t")
		for i, cell := range cells {
			cells[i] = report.Plain(cell)
		}
		plain.WriteString(strings.Join(cells, "\t") + "\n")
	}
	return plain.String()
}
