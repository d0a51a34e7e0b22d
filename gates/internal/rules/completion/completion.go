// Package completion finds work that is called done before it is saved.
package completion

import (
	"slices"

	"gitgm/gates/internal/gate"
)

// Gate holds a lane to the order: commit, push, then summarize.
var Gate = gate.Gate{
	Name:  "completion",
	Topic: gate.AboutCompletion,
	Rules: []*gate.Rule{Uncommitted, Ignored, InProgress, Unpushed, Secret, Stash, SummaryOrder, Checkpoint},
	Run:   run,
}

// BeforeLanding is Gate for a lane that a landing will push. Unlike Gate, it never reaches a remote.
var BeforeLanding = gate.Gate{
	Name:  Gate.Name,
	Topic: Gate.Topic,
	Rules: Gate.Rules,
	Run:   func(s *gate.Subject) ([]gate.Finding, error) { return runDue(s, checks) },
}

// check is a part of the gate, with the stage from which it runs.
type check struct {
	rule *gate.Rule
	from gate.Stage
	find gate.Check
}

var checks = []check{
	{SummaryOrder, gate.Working, summaryOrder},
	{InProgress, gate.Stopping, inProgress},
	{Uncommitted, gate.Stopping, checkUncommitted},
	{Ignored, gate.Stopping, ignored},
	{Unpushed, gate.Stopping, unpushedSubmodules},
	{Secret, gate.Stopping, secrets},
	{Stash, gate.Stopping, stashes},
	{Checkpoint, gate.Finishing, checkpointLast},
}

func run(s *gate.Subject) ([]gate.Finding, error) {
	return runDue(s, append(slices.Clone(checks), check{Unpushed, gate.Stopping, unpushed}))
}

func runDue(s *gate.Subject, parts []check) ([]gate.Finding, error) {
	var due []gate.Check
	for _, check := range parts {
		if s.Stage >= check.from && s.On(check.rule) {
			due = append(due, check.find)
		}
	}
	return s.RunAll(due...)
}

// isJudged reports whether a path is the subject's own work, and not ignored by the settings.
func isJudged(s *gate.Subject, path string) bool { return s.IsOwn(path) && !s.Config.Ignores(path) }
