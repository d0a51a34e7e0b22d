// Package completion finds work that is called done before it is saved.
package completion

import (
	"errors"
	"strings"

	"gitgm/gates/internal/gate"
)

// Gate holds a lane to the order: commit, push, then summarize.
var Gate = gate.Gate{
	Name:  "completion",
	Rules: []*gate.Rule{Uncommitted, InProgress, Unpushed, Stash, SummaryOrder, Checkpoint},
	Run:   run,
}

// checks are the gate's parts, each with the stage from which it runs.
var checks = []struct {
	rule *gate.Rule
	from gate.Stage
	find func(*gate.Subject) ([]gate.Finding, error)
}{
	{SummaryOrder, gate.Working, summaryOrder},
	{InProgress, gate.Stopping, inProgress},
	{Uncommitted, gate.Stopping, uncommitted},
	{Unpushed, gate.Stopping, unpushed},
	{Stash, gate.Stopping, stashes},
	{Checkpoint, gate.Finishing, checkpointLast},
}

func run(s *gate.Subject) ([]gate.Finding, error) {
	var findings []gate.Finding
	var failures []error
	for _, check := range checks {
		if s.Stage >= check.from && s.On(check.rule) {
			found, err := check.find(s)
			findings, failures = append(findings, found...), append(failures, err)
		}
	}
	return findings, errors.Join(failures...)
}

func owns(s *gate.Subject, path string) bool { return s.Owns == nil || s.Owns(path) }

// arguments spells paths for a command that is typed in the user's folder.
func arguments(s *gate.Subject, paths ...string) string {
	words := make([]string, len(paths))
	for i, path := range paths {
		if s.Repo.Prefix != "" || strings.HasPrefix(path, ":") {
			path = ":/" + path
		}
		words[i] = gate.QuotePath(path)
	}
	return strings.Join(words, " ")
}
