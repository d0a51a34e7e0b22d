package verify

import (
	"fmt"
	"slices"
	"sync"

	"gitgm/gates/internal/code/source"
	"gitgm/gates/internal/gate"
	"gitgm/gates/step"
	"gitgm/gitops"
)

// Stub is the rule for a function that was declared and never written.
var Stub = &gate.Rule{
	ID: "verify/stub", Standard: gate.Error, Strict: gate.Error,
	Summary: "At finish, a function that the lane added or rewrote has a placeholder for a body.",
	Why:     "A stub compiles and often passes the tests, so the item looks done until something calls it.",
	Example: `func Refund(order Order) error { panic("not implemented") }`,
	WaysOut: []step.Step{
		step.Say("Write the body, or delete the function."),
		step.Say("If it is meant to do nothing, say so in a comment inside it, or mark it abstract."),
	},
}

func stubs(s *gate.Subject, changes []gitops.Change, sources []gate.SourceChange) []gate.Finding {
	files := sync.OnceValue(func() []*source.File { return changedCode(s, changes) })
	var findings []gate.Finding
	for _, change := range sources {
		if change.IsTest() {
			continue
		}
		for _, fn := range slices.Concat(change.Added, change.Edited) {
			if how := placeholder(change.Path, change.After, fn, files); how != "" && !wasPlaceholder(change, fn) {
				findings = append(findings, gate.Finding{
					Rule: Stub.ID, Path: change.Path, Line: fn.Line, Message: fmt.Sprintf("%s %s", fn.Symbol(), how),
					Next:    s.OrMarkVendored(step.Say("write its body").Or(gate.Allow(Stub, change.Path)), change.Path),
					Related: []gate.Related{{Lane: s.Lane.Name, Path: change.Path, Line: fn.Line, Symbol: fn.Symbol()}},
				})
			}
		}
	}
	return findings
}

// changedCode reads each change by itself, so that the files which a large lane has only reformatted count too.
func changedCode(s *gate.Subject, changes []gitops.Change) []*source.File {
	var files []*source.File
	for one := range slices.Chunk(changes, 1) {
		sources, _ := s.SourcesOf(s.Lane, one) // the gate reports a failure
		if len(sources) > 0 && sources[0].After != nil && !sources[0].IsTest() {
			files = append(files, sources[0].After)
		}
	}
	return files
}

func noOthers() []*source.File { return nil }

// wasPlaceholder reports whether an edited function was a stub before the lane began.
func wasPlaceholder(change gate.SourceChange, fn *source.Function) bool {
	return slices.Contains(change.Edited, fn) && slices.ContainsFunc(change.Before.Functions, func(old source.Function) bool {
		return old.Symbol() == fn.Symbol() && placeholder(change.Path, change.Before, &old, noOthers) != ""
	})
}
