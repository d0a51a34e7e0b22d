package brief

const (
	budgetRule = "Your context is finite, and what is only in it dies with you. " +
		"`git gm budget --window N --used N` says when a checkpoint is due. Stop there, or sooner if you are running low: "

	checkpointReport = "`## CHECKPOINT REACHED`, then what is done and what comes next, for a fresh agent to go on. " +
		"Only if the user must decide something, add a line that starts with `Awaiting:` and asks it."
)

var workReports = []string{
	"`## TASK COMPLETE`, then what you did. Git and the item's checks are asked before you are believed, and `git gm finish` shows their verdict. " +
		"If the item needed no change, add a line that starts with `No change:` and says why.",
	checkpointReport,
	"`## TASK BLOCKED`, then the reason, when no agent could go on.",
}

// protocols say, for each role, what to do at the end of its budget and which reports it can give.
var protocols = map[Role]struct {
	atBudget string
	reports  []string
}{
	Executor: {"run `git gm checkpoint --done TEXT --next TEXT`, and report a checkpoint.", workReports},
	Debugger: {"run `git gm checkpoint --done TEXT --next TEXT`, and report a checkpoint with what you have ruled out.", workReports},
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
	protocol := protocols[role]
	return []Section{
		{"Budget", budgetRule + protocol.atBudget},
		{"How to report", "A program reads your answer. End it with one of these headings, exactly as it stands here, on a line of its own and in no code fence. Put no other `##` heading after it.\n\n" + wholeList(protocol.reports)},
	}
}
