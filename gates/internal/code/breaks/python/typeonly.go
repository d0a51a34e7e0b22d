package python

import (
	"path"
	"regexp"
	"slices"
	"strconv"
	"sync"

	"gitgm/gates/internal/code/breaks/checker"
	"gitgm/gates/internal/code/breaks/python/syntax"
)

func isForTypesOnly(clause syntax.Clause) bool {
	return clause.Keyword == "if" && clause.Head.Word() == "TYPE_CHECKING"
}

// hasForTypesOnly reports whether a module has a name that is not there when the code runs.
func (m *module) hasForTypesOnly(name string) bool {
	bindings := m.scope().bindingsOf(name)
	if len(bindings) == 0 || slices.ContainsFunc(bindings, func(b *binding) bool { return !b.isTypeOnly }) {
		return false
	}
	use := &syntax.Expr{Kind: syntax.Name, Text: name}
	return !m.scope().hasRun(use, context{}) && !m.isLazy() && m.submodule(name).module == nil
}

// firstLazyMinor is the first version of Python 3 that does not evaluate an annotation where it stands.
const firstLazyMinor = 14

var oldestPython = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?m)^(?:requires-)?python *= *["'](?:>=|~=|==|\^) *3\.(\d+)`)
})

type eagerKey struct{ module *module }

// runsAnnotations reports whether the module's annotations are evaluated, by a version of Python that its project supports.
func (m *module) runsAnnotations() bool {
	return checker.Remember(m.project.tree, eagerKey{m}, func() bool {
		if !m.mentions("TYPE_CHECKING") || m.defersAnnotations() {
			return false
		}
		manifest := m.project.tree.Nearest(path.Dir(m.path), "pyproject.toml")
		if manifest == nil {
			return false
		}
		match := oldestPython().FindStringSubmatch(manifest.Text)
		if match == nil {
			return false
		}
		minor, err := strconv.Atoi(match[1])
		return err == nil && minor < firstLazyMinor
	})
}

func (m *module) defersAnnotations() bool {
	return slices.ContainsFunc(m.syntax().Body, func(s *syntax.Stmt) bool {
		isFuture := s.Kind == syntax.Import && s.Text == "__future__"
		return isFuture && slices.ContainsFunc(s.Names, func(alias syntax.Alias) bool { return alias.Name == "annotations" })
	})
}

// evaluatedAnnotation checks an annotation of a parameter, a result, a field or a global. Unlike a local's, it may be run.
func (r *review) evaluatedAnnotation(e *syntax.Expr, c context) {
	r.annotation(e, c)
	if e == nil || c.isTypeOnly || !r.module.runsAnnotations() {
		return
	}
	e.Inspect(func(use *syntax.Expr) {
		if use.Is(syntax.Name) && c.holder(use) == r.module.scope() {
			r.name(use, c)
		}
	})
}
