package runner

import (
	"cmp"
	"fmt"
	"strings"

	"gitgm/cmd/git-gm/internal/runner/brief"
	"gitgm/cmd/git-gm/internal/testbed"
	"gitgm/gates"
	"gitgm/gates/report"
)

// handoffSection is the part of a brief that says what earlier agents did.
func handoffSection(handoff string) brief.Section {
	return brief.Section{Title: "What came before you", Text: handoff}
}

const failureLead = "Before you, a fresh "

// addFailure adds the latest failure to a handoff, in place of any earlier one.
func addFailure(handoff, failure string) string {
	rest, _, _ := strings.Cut("\n\n"+handoff, "\n\n"+failureLead)
	return strings.TrimSpace(rest + "\n\n" + failureLead + failure)
}

// refusals lists the findings that refuse, each with its next step.
func refusals(findings []gates.Finding) (entries []string) {
	for _, finding := range findings {
		if finding.Level == gates.Error {
			entries = append(entries, strings.TrimSpace(finding.Rule+" "+placeOf(finding))+": "+report.WithNext(finding))
		}
	}
	return entries
}

func placeOf(finding gates.Finding) string {
	if finding.Line > 0 {
		return fmt.Sprintf("%s:%d", finding.Path, finding.Line)
	}
	return finding.Path
}

// verifyOutput shows the next agent why a verify command failed.
func verifyOutput(verified commandResult) string {
	if verified.failure == "" {
		return ""
	}
	if strings.TrimSpace(verified.tail) == "" {
		return "\nThe verify command " + verified.failure + ", and printed nothing.\n"
	}
	return "\nThe verify command " + verified.failure + ". The end of its output:" + brief.Quoted(verified.tail) + "\n"
}

// testHandoff shows the next agent why the project's test failed.
func testHandoff(into string, verdict testbed.Verdict) string {
	return fmt.Sprintf("The last agent reported this item complete. %s passes the project's test without its work, and with it %s. "+
		"This worktree now holds both: mend the cause, and do not weaken the test. The command:%s\n\nFrom its log, all of which is in %s:%s",
		into, describeFailure(verdict), brief.Quoted(verdict.Command), verdict.LogFile, brief.Quoted(cmp.Or(strings.Join(verdict.Lines, "\n"), "(it printed nothing)")))
}

// checkoutSection warns the next agent that files changed in the user's checkout. It is empty if none did.
func checkoutSection(checkout string, changed []string) brief.Section {
	section := brief.Section{Title: "Stay in your worktree"}
	if len(changed) > 0 {
		section.Text = fmt.Sprintf("While an earlier agent was at work, these files changed in the user's own checkout, %s:\n\n%s\n"+
			"The user may have done that, or an agent that worked in the wrong folder. Nothing there is merged. "+
			"Change and undo nothing there: work only in the folder that you were started in.", checkout, brief.List(changed))
	}
	return section
}
