package rust

import (
	"path"
	"slices"
	"strings"

	"gitgm/gates/internal/code/breaks/checker"
	"gitgm/gates/internal/code/breaks/rust/internal/syntax"
)

type exampleKey struct {
	line    int
	library string
}

// checkExamples judges the code in a module's doc comments. Each example is a crate of its own, which sees the library from outside.
func (r *review) checkExamples(file *checker.File, module *scope) {
	hasFence := strings.Contains(file.Text, "```") || strings.Contains(file.Text, "~~~")
	if !hasFence || module.IsBroken || !module.hasDocTests() {
		return
	}
	manifest := module.crate.manifest
	for _, example := range syntax.Examples(file.Source().Comments) {
		if !r.focus.Touches(example.Line, example.EndLine()) || isUndocumented(module.Items, example.Line) {
			continue
		}
		key := exampleKey{example.Line, manifest.Library}
		code := checker.Derive(file, key, func() *syntax.File { return example.Read(file.Path, manifest.Library) })
		owner := &crate{manifest: manifest}
		owner.root = &scope{Block: code.Top, file: code, crate: owner, folder: path.Dir(file.Path)}
		inner := &review{project: r.project, focus: checker.Focus{Whole: true}, isExample: true}
		inner.checkScope(owner.root)
		r.faults = append(r.faults, inner.faults...)
	}
}

// hasDocTests reports whether cargo builds the examples in a module: it does so for a library, less its unit tests.
func (s *scope) hasDocTests() bool {
	manifest := s.crate.manifest
	if manifest == nil || !manifest.HasDocTests || s.crate.root.file.Path != manifest.LibraryRoot {
		return false
	}
	for ; s != nil; s = s.parent {
		if s.HasCondition || mayBeForTests(s.condition) {
			return false
		}
	}
	return true
}

func mayBeForTests(condition string) bool { return strings.Contains(condition, testCondition) }

// isUndocumented reports whether a comment is about unit tests, or stands in a macro or a function's body.
func isUndocumented(items []*syntax.Item, line int) bool {
	next := slices.IndexFunc(items, func(item *syntax.Item) bool { return item.EndLine >= line })
	if next < 0 {
		return false
	}
	item := items[next]
	switch {
	case mayBeForTests(item.Condition) || item.IsTest:
		return true
	case line < item.Line:
		return false
	}
	return item.Members == nil || isUndocumented(item.MemberList(), line)
}
