package python

import (
	"path"
	"slices"
	"strings"

	"gitgm/gates/internal/code/breaks/checker"
	"gitgm/gates/internal/code/breaks/python/syntax"
)

const conftestFile = "conftest.py"

// isTestFile reports whether pytest collects a file.
func isTestFile(file string) bool {
	return strings.HasPrefix(path.Base(file), "test_") || strings.HasSuffix(file, "_test.py")
}

// takesFixtures reports whether pytest fills the parameters of a function.
func (s *scope) takesFixtures() bool {
	if hasDecorator(s.owner, "fixture") {
		return true
	}
	isCollected := s.parent.parent == nil || s.parent.isClass() && strings.HasPrefix(s.parent.owner.Text, "Test")
	return isTestFile(s.module.path) && isCollected && strings.HasPrefix(s.owner.Text, "test")
}

// fixtureName is the name by which tests ask for a function, or "" if it is no fixture.
func fixtureName(def *syntax.Stmt) string {
	decorator := decoratorOf(def, "fixture")
	switch {
	case decorator == nil:
		return ""
	case decorator.Argument("name") != nil:
		return decorator.Argument("name").Text
	}
	return def.Text
}

// suppliers lists where pytest looks for a function's fixtures, the nearest first.
func (s *scope) suppliers() []*scope {
	var scopes []*scope
	for at := s.parent; at.isClass(); at = at.parent {
		for _, ancestor := range s.module.project.classOf(at.owner, at.parent).declared() {
			scopes = append(scopes, ancestor.scope)
		}
	}
	scopes = append(scopes, s.module.scope())
	for _, folder := range foldersAbove(s.module.path) {
		file := path.Join(folder, conftestFile)
		if s.module.project.exists(file) && file != s.module.path {
			scopes = append(scopes, s.module.project.moduleAt(file).scope())
		}
	}
	return scopes
}

// isParametrized reports whether a function's parameter may get its values in another way than from a fixture.
func (s *scope) isParametrized(name string) bool {
	for at := s; at.owner != nil; at = at.parent {
		if slices.ContainsFunc(at.owner.Decorators, func(decorator *syntax.Expr) bool { return mayFill(decorator, name) }) {
			return true
		}
	}
	for _, mark := range s.module.scope().bindingsOf("pytestmark") {
		if mark.isA(syntax.Assign) && slices.ContainsFunc(mark.stmt.Value.Elements(), func(e *syntax.Expr) bool { return mayFill(e, name) }) {
			return true
		}
	}
	// A test may parametrize the parameters of the fixtures that it asks for.
	return hasDecorator(s.owner, "fixture") && s.module.mentions(`"`+name+`"`, `'`+name+`'`)
}

func mayFill(decorator *syntax.Expr, name string) bool {
	if decorator.Word() != "parametrize" || len(decorator.Items) == 0 {
		return decorator.Word() != "fixture" && !strings.Contains(decorator.Head().Dotted(), "mark.")
	}
	return slices.ContainsFunc(decorator.Items[0].Elements(), func(names *syntax.Expr) bool {
		return !names.Is(syntax.String) || slices.Contains(wordsOf(names.Text), name)
	})
}

// fixtureValue is what a test or a fixture gets for a parameter.
func (s *scope) fixtureValue(name string) value {
	if name == s.owner.Text || s.isParametrized(name) {
		return value{}
	}
	for _, supplier := range s.suppliers() {
		bindings := supplier.bindingsOf(name)
		if len(bindings) == 0 {
			continue
		}
		def := bindings[0].stmt
		if len(bindings) > 1 || !bindings[0].isA(syntax.Def) || fixtureName(def) != name {
			break
		}
		fixture := value{kind: function, function: s.module.project.scopeOf(def, supplier)}.via(name, supplier.module)
		if def.Yields {
			return fixture.function.yielded().after(fixture)
		}
		return fixture.returned()
	}
	return value{}
}

// fixtures checks that there is each fixture that a function asks for.
func (r *review) fixtures(s *scope) {
	if !s.takesFixtures() {
		return
	}
	for i, param := range s.owner.Params {
		isReceiver := i == 0 && s.parent.isClass()
		isAsked := param.Default == nil && param.Kind != syntax.Args && param.Kind != syntax.Kwargs
		if isAsked && !isReceiver && !s.isParametrized(param.Name) {
			r.fixture(s, param.Name, param.Line)
		}
	}
	for _, decorator := range s.owner.Decorators {
		if decorator.Word() != "usefixtures" {
			continue
		}
		for _, name := range decorator.Items {
			if name.Is(syntax.String) {
				r.fixture(s, name.Text, name.Line)
			}
		}
	}
}

func (r *review) fixture(s *scope, name string, line int) {
	if isLibraryFixture(name) || s.class() != nil && s.class().is(opaque) {
		return
	}
	var origin value
	for _, supplier := range s.suppliers() {
		if supplier.maySupply(name) {
			return
		}
		origin = origin.via(name, supplier.module)
	}
	// It may have moved to a plugin.
	for _, m := range r.changedModules(name) {
		isPlugin := path.Base(m.path) != conftestFile && !isTestFile(m.path)
		if isPlugin && m.scope().hasFixture(name) {
			return
		}
	}
	r.report(checker.Unresolved, line, name, origin)
}

func (s *scope) maySupply(name string) bool {
	if s.hasFixture(name) || len(s.bindingsOf("pytest_generate_tests")) > 0 && s.module.mentions(name) {
		return true
	}
	bindings := s.bindingsOf(name)
	if len(bindings) > 0 {
		// A function with no decorator is no fixture any more.
		return !bindings[0].isA(syntax.Def) || len(bindings[0].stmt.Decorators) > 0
	}
	return s.parent == nil && s.module.global(name).presence != absent
}

func (s *scope) hasFixture(name string) bool {
	if s.fixtures == nil {
		s.fixtures = map[string]bool{}
		syntax.Walk(s.body(), func(def *syntax.Stmt) { s.fixtures[fixtureName(def)] = true })
	}
	return s.fixtures[name]
}
