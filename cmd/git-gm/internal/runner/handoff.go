package runner

import (
	"fmt"
	"strings"

	"gitgm/cmd/git-gm/internal/runner/brief"
	"gitgm/cmd/git-gm/internal/runner/reply"
	"gitgm/gates"
	"gitgm/gates/ledger"
	"gitgm/gates/report"
)

const failureLead = "Before you, a fresh "

// afterFailure adds the latest failure to a handoff, in place of any earlier one.
func afterFailure(handoff, failure string) string {
	standing, _, _ := strings.Cut("\n\n"+handoff, "\n\n"+failureLead)
	return strings.TrimSpace(standing + "\n\n" + failureLead + failure)
}

// resumeOf takes from a checkpoint's report what the ledger keeps of one.
func resumeOf(said reply.Reply) ledger.Resume {
	if said.Kind != reply.Checkpoint {
		return ledger.Resume{}
	}
	next, _ := said.Field("next", "next step", "next action")
	task, _ := said.Field("task", "current task")
	return ledger.Resume{Next: firstLine(next), Task: firstLine(task)}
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
func verifyOutput(t turn) string {
	if t.failure == "" {
		return ""
	}
	if strings.TrimSpace(t.tail) == "" {
		return "\nThe verify command " + t.failure + ", and printed nothing.\n"
	}
	return "\nThe verify command " + t.failure + ". The end of its output:" + brief.Quoted(t.tail) + "\n"
}
