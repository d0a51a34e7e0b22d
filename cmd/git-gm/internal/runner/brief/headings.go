package brief

import (
	"maps"

	"gitgm/cmd/git-gm/internal/runner/reply"
)

// anyRole holds the reports that claim nothing, and that every role may therefore give.
var anyRole = reply.Headings{"CHECKPOINT REACHED": reply.Checkpoint, "TASK BLOCKED": reply.Blocked}

// headings holds each role's reports: those that its brief names, and those of GSD's agent for that role.
var headings = map[Role]reply.Headings{
	Executor: {"TASK COMPLETE": reply.Complete, "PLAN COMPLETE": reply.Complete},
	Debugger: {
		// Unless it has a command of its own, it is the executor's agent.
		"TASK COMPLETE": reply.Complete, "PLAN COMPLETE": reply.Complete, "DEBUG COMPLETE": reply.Complete,
		"ROOT CAUSE FOUND": reply.Checkpoint, "TDD CHECKPOINT": reply.Checkpoint,
		"INVESTIGATION INCONCLUSIVE": reply.Faults, "FIX REJECTED BY GUARDRAIL": reply.Faults,
	},
	Researcher: {"RESEARCH COMPLETE": reply.Complete, "RESEARCH BLOCKED": reply.Blocked},
	Planner: {
		"PLANNING COMPLETE": reply.Complete, "REVISION COMPLETE": reply.Complete, "GAP CLOSURE PLANS CREATED": reply.Complete,
		"PLANNING BLOCKED": reply.Blocked, "PHASE SPLIT RECOMMENDED": reply.Blocked, "PLANNING INCONCLUSIVE": reply.Faults,
	},
	Checker:  {"CHECK PASSED": reply.Complete, "VERIFICATION PASSED": reply.Complete, "ISSUES FOUND": reply.Faults},
	Verifier: {"VERIFICATION PASSED": reply.Complete, "Verification Complete": reply.ByStatus, "GAPS FOUND": reply.Faults},
}

// Headings returns the reports that the role can give.
func (r Role) Headings() reply.Headings {
	known := maps.Clone(anyRole)
	maps.Copy(known, headings[r])
	return known
}

// NotUnderstood tells a fresh agent why the report of the one before it did not count. It is empty if no heading was at fault.
func NotUnderstood(report reply.Reply) string {
	if report.Unknown == "" {
		return ""
	}
	return "The last agent's report was not understood, and so counts for nothing: `" + report.Unknown + "` is none of the headings under \"How to report\", or lacks its status. "
}
