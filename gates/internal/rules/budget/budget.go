// Package budget makes an agent save its work while it still has room to.
package budget

import (
	"regexp"

	"gitgm/gates/internal/gate"
	"gitgm/gates/ledger"
	"gitgm/gates/saving"
	"gitgm/gates/step"
)

// Gate judges only in an agent's hooks, which know the usage.
var Gate = gate.Gate{Name: "budget", Topic: gate.AboutCompletion, Rules: []*gate.Rule{Checkpoint, Silent}, Run: run}

// Checkpoint is the rule for an agent that works on past its budget.
var Checkpoint = &gate.Rule{
	ID: "budget/checkpoint", Standard: gate.Error, Strict: gate.Error,
	Summary: "An agent is at or past its budget of tokens or turns, and has made no checkpoint since.",
	Why:     "An agent that runs out of context or turns is cut off mid-task, and what it knew goes with it.",
	Example: "With 160,000 of 200,000 tokens used and nothing committed, an agent starts to read one more file.",
	WaysOut: []step.Step{
		step.Join(step.Say("Run "), step.GM("checkpoint"), step.Say(", and say what is done and what comes next.")),
		step.Say("If the model's window is larger than git gm assumed, set it under windows in .gm.yml."),
	},
}

// Silent is the rule for a read-only agent that reaches its budget and returns nothing of use.
var Silent = &gate.Rule{
	ID: "budget/silent", Standard: gate.Error, Strict: gate.Error,
	Summary: "A read-only agent stops at its budget without partial findings.",
	Why:     "It has no files to commit, so its answer is all that is left. A partial audit must not pass for a whole one.",
	Example: `A reviewer has read 12 of 40 files, and its last message is "Let me look at one more."`,
	WaysOut: []step.Step{
		step.Say(`Answer with "audited X of Y", the findings so far, and what was not read.`),
	},
}

func run(s *gate.Subject) ([]gate.Finding, error) {
	agent := s.Agent
	if !agent.Budget().Due {
		return nil, nil
	}
	finding := gate.Finding{Rule: Checkpoint.ID, Message: agent.DescribeBudget()}
	if agent.ReadOnly {
		finding.Next = step.Say(`read no more, and answer now with "audited X of Y", your findings so far, and what you have not read`)
		if s.Stage >= gate.Stopping {
			finding.Rule = Silent.ID
			finding.Message += "; the answer does not say how much was covered"
		}
		if s.Stage >= gate.Stopping && givesCoverage(agent.Report) {
			return nil, nil
		}
		return []gate.Finding{finding}, nil
	}
	last, _, err := ledger.Latest[ledger.Checkpoint](s.Ledger, s.Lane)
	if err != nil || !last.Time.Before(agent.Since) {
		return nil, err
	}
	finding.Message += "; save the work now, so that a fresh agent can resume it"
	resume := []string{"--done", step.Blank, "--task", step.Blank, "--next", step.Blank, "--decision", step.Blank}
	switch {
	case agent.NoShell:
		finding.Next = step.Say("you have no shell for git gm checkpoint, so stop now, and answer with what is done, the current task, the next action and your decisions")
	case agent.HandsOver:
		finding.Next = step.GM("checkpoint", "--no-files", "--no-push").With(resume...)
	default:
		finding.Next, err = saving.OwnCheckpoint(s)
		finding.Next = finding.Next.With(resume...)
	}
	return []gate.Finding{finding}, err
}

func givesCoverage(report string) bool {
	return regexp.MustCompile(`(?i)\b(audited|reviewed|read|checked|covered|examined)\b[^.\n\d]{0,20}\d[\d,]*[^.\n\d]{0,20}(\bof\b|/)[^.\n\d]{0,20}\d`).MatchString(report)
}
