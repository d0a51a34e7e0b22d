package verify

import (
	"fmt"
	"slices"

	"gitgm/gates/internal/code/source"
	"gitgm/gates/internal/gate"
	"gitgm/gates/step"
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

func stubs(s *gate.Subject, sources []gate.SourceChange) []gate.Finding {
	var files []*source.File
	for _, change := range sources {
		if change.After != nil && !change.IsTest() {
			files = append(files, change.After)
		}
	}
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

// wasPlaceholder reports whether an edited function was a stub before the lane began.
func wasPlaceholder(change gate.SourceChange, fn *source.Function) bool {
	return slices.Contains(change.Edited, fn) && slices.ContainsFunc(change.Before.Functions, func(old source.Function) bool {
		return old.Symbol() == fn.Symbol() && placeholder(change.Path, change.Before, &old, nil) != ""
	})
}
