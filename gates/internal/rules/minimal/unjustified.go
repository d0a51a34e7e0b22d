package minimal

import (
	"path"
	"slices"

	"gitgm/gates/internal/code/source"
	"gitgm/gates/internal/gate"
	"gitgm/gates/ledger"
	"gitgm/gates/step"
)

func unjustified(s *gate.Subject, sources []gate.SourceChange) []gate.Finding {
	if !s.On(Unjustified) {
		return nil
	}
	records, _ := s.Ledger.Justifications(s.Lane) // the ledger gate reports a failure
	var findings []gate.Finding
	for _, change := range sources {
		if !isNewCode(change, sources) || slices.ContainsFunc(records, func(r ledger.Justification) bool { return r.Covers(change.Path) }) {
			continue
		}
		findings = append(findings, gate.Finding{
			Rule: Unjustified.ID, Path: change.Path,
			Message: "a new source file, with no record of why the language, a dependency or a table would not do",
			Next:    justifyCommand(change.Path),
		})
	}
	return findings
}

// isNewCode reports whether a change creates a source file that is no test, and holds more than what was moved there.
func isNewCode(change gate.SourceChange, sources []gate.SourceChange) bool {
	file := change.After
	if change.Old.IsFile() || file == nil || change.IsTest() {
		return false
	}
	renamed := slices.ContainsFunc(sources, func(old gate.SourceChange) bool {
		keepsName := len(file.Functions) == 0 && path.Base(old.Path) == path.Base(change.Path)
		return !old.New.IsFile() && (old.Old.ID == change.New.ID || keepsName)
	})
	if len(file.Functions) > 0 {
		return !renamed && slices.ContainsFunc(change.Added, func(f *source.Function) bool { return !f.Test })
	}
	const packageClause = 2 // all that a Go doc file holds
	return !renamed && len(file.Tokens) > packageClause
}

func justifyCommand(file string) step.Step {
	return step.GM("justify", step.Path(file), "--native", step.Blank, "--library", step.Blank, "--structure", step.Blank)
}
