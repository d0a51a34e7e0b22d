package brief

import "gitgm/gates/step"

// code shows a command of git gm's, as this user can run it.
func code(args ...string) string { return "`" + step.GM(args...).String() + "`" }

const checkpointReport = "`## CHECKPOINT REACHED`, then what is done and what comes next, for a fresh agent to go on. " +
	"Only if the user must decide something, add a line that starts with `Awaiting:` and asks it."

// protocol says what a role does at the end of its budget, and which reports it can give.
type protocol struct {
	atBudget string
	reports  []string
}

func protocolOf(role Role) protocol {
	save := "run " + code("checkpoint", "--done", "TEXT", "--next", "TEXT")
	workReports := []string{
		"`## TASK COMPLETE`, then what you did. Git and the item's checks are asked before you are believed, and " + code("finish") + " shows their verdict. " +
			"If the item needed no change, add a line that starts with `No change:` and says why.",
		checkpointReport,
		"`## TASK BLOCKED`, then the reason, when no agent could go on.",
	}
	switch role {
	case Executor:
		return protocol{save + ", and report a checkpoint.", workReports}
	case Debugger:
		return protocol{save + ", and report a checkpoint with what you have ruled out.", workReports}
	}
	return goalProtocols[role]
}

// goalProtocols are those of the roles that plan and review.
var goalProtocols = map[Role]protocol{
	Researcher: {"print what you have found so far. Partial findings are kept.", []string{
		"`## RESEARCH COMPLETE`, then your findings.",
		"`## CHECKPOINT REACHED`, then your findings so far and what you did not get to.",
	}},
	Planner: {"write down the items that you have, and report a checkpoint.", []string{
		"`## PLANNING COMPLETE`, then the plan's idea in a few lines.",
		checkpointReport,
		"`## PLANNING BLOCKED`, then the reason, when the goal cannot be planned.",
	}},
	Checker: {"report the faults that you have found so far.", []string{
		"`## CHECK PASSED`, when the plan would meet the goal.",
		"`## ISSUES FOUND`, then a list: each entry names an item, its fault and the remedy.",
	}},
	Verifier: {"report the gaps that you have found so far.", []string{
		"`## VERIFICATION PASSED`, then the evidence, when the goal is met.",
		"`## GAPS FOUND`, then a list with one entry for each gap: what is not true, the files, and how to see it fail. Each entry goes to a debugger of its own.",
	}},
}

func reporting(role Role) []Section {
	protocol := protocolOf(role)
	budgetRule := "Your context is finite, and what is only in it dies with you. " +
		code("budget", "--window", "N", "--used", "N") + " says when a checkpoint is due. Stop there, or sooner if you are running low: "
	return []Section{
		{"Budget", budgetRule + protocol.atBudget},
		{"How to report", "A program reads your answer. End it with one of these headings, exactly as it stands here, on a line of its own and in no code fence. Put no other `##` heading after it.\n\n" + wholeList(protocol.reports)},
	}
}
