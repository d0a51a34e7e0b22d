package rust

import (
	"path"
	"strings"

	"gitgm/gates/internal/code/breaks/checker"
	"gitgm/gates/internal/code/breaks/rust/internal/syntax"
)

// testCondition is that of what only tests have.
const testCondition = "test"

// isConditional reports whether some builds leave the scope out.
func (s *scope) isConditional() bool {
	return s != nil && (s.condition != "" || s.HasCondition || s.parent.isConditional())
}

// isAlwaysBuilt reports whether a scope is part of a library or a program in every build.
func (s *scope) isAlwaysBuilt() bool {
	root := "/" + s.crate.root.file.Path
	return !s.isConditional() && strings.HasSuffix(path.Dir(root), "/src")
}

// under notes that what is read until the result is called stands under some attributes.
func (r *review) under(attributes syntax.Attributes) (leave func()) {
	outer := r.isUnderCondition
	r.isUnderCondition = outer || attributes.Condition != "" || attributes.IsTest || attributes.IsRewritten
	return func() { r.isUnderCondition = outer }
}

// checkBuilt notes a use, in code that every build has, of what only tests have.
func (r *review) checkBuilt(s *scope, used answer, about *origin, line int) {
	if used.isTestOnly && about != nil && !r.isUnderCondition && s.isAlwaysBuilt() {
		r.add(about.fault(checker.Unresolved, line))
	}
}

// checkPathBuilt is checkBuilt for a path.
func (r *review) checkPathBuilt(s *scope, result route, written syntax.Path) {
	if result.isTestOnly {
		about := result.fault(written)
		r.checkBuilt(s, result.answer, &origin{about.Symbol, about.Causes, []string{s.file.Path}}, written.Line)
	}
}
