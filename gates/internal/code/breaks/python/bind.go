package python

import (
	"slices"
	"strings"

	"gitgm/gates/internal/code/breaks/python/syntax"
)

// binder adds the names that one statement binds to its scope.
type binder struct {
	*scope
	stmt       *syntax.Stmt
	isTypeOnly bool
}

func (s *scope) bindAll() {
	if s.isFunction() {
		s.bindParams()
	}
	s.bindBlock(s.body(), false)
	file := s.module.syntax()
	if file == nil || s.isClass() {
		return
	}
	// Other functions assign these, so that their values and the order of their bindings are unknown.
	for name := range s.names {
		if file.Nonlocals[name] {
			s.names[name] = append(s.names[name], &binding{scope: s})
		}
	}
	if s.parent == nil {
		for name := range file.Globals {
			s.names[name] = append(s.names[name], &binding{scope: s})
		}
	}
}

func (s *scope) bindBlock(body []*syntax.Stmt, isTypeOnly bool) {
	for _, stmt := range body {
		binder{s, stmt, isTypeOnly}.bindStatement()
		for _, clause := range stmt.Clauses {
			s.bindBlock(clause.Body, isTypeOnly || isForTypesOnly(clause))
		}
	}
}

// maxBindings bounds the work for one name. One binding of unknown value and place stands for all later ones.
const maxBindings = 32

func (b binder) add(name string, compute func() value) *binding {
	added := &binding{scope: b.scope, stmt: b.stmt, isTypeOnly: b.isTypeOnly, compute: compute}
	if b.stmt != nil {
		added.line = b.stmt.Line
	}
	switch earlier := b.names[name]; {
	case len(earlier) < maxBindings:
		b.names[name] = append(earlier, added)
	case len(earlier) == maxBindings:
		b.names[name] = append(earlier, &binding{scope: b.scope})
	}
	return added
}

func (b binder) bindStatement() {
	p := b.module.project
	stmt := b.stmt
	for _, name := range stmt.Walruses {
		b.add(name, func() value { return b.walrusValue(name) })
	}
	switch stmt.Kind {
	case syntax.Assign:
		b.bindAssignment()
	case syntax.Import:
		for _, alias := range stmt.Names {
			b.add(stmt.Bound(alias), func() value { return p.imported(b.module, stmt, alias) })
		}
	case syntax.Def:
		b.add(stmt.Text, func() value { return p.scopeOf(stmt, b.scope).functionValue() })
	case syntax.Class:
		b.add(stmt.Text, func() value { return p.classOf(stmt, b.scope).value() })
	case syntax.Compound:
		for _, clause := range stmt.Clauses {
			b.bindClause(clause)
		}
	case syntax.Simple:
		if stmt.Text == "global" || stmt.Text == "nonlocal" {
			b.bindTarget(stmt.Value, nil)
		}
	}
}

// walrusValue is what ":=" gives a name in the statement. In a comprehension or a lambda, it would take their scopes.
func (b binder) walrusValue(name string) value {
	var assigned []*syntax.Expr
	hasInnerScope := false
	for _, whole := range b.stmt.Exprs() {
		whole.Inspect(func(e *syntax.Expr) {
			hasInnerScope = hasInnerScope || e.Is(syntax.Comprehension) || e.Is(syntax.Lambda)
			if e.Is(syntax.Walrus) && e.Text == name {
				assigned = append(assigned, e.X)
			}
		})
	}
	if hasInnerScope {
		return value{}
	}
	return agreed(b.valuesOf(assigned))
}

func (b binder) bindAssignment() {
	stmt := b.stmt
	assigned := func() value { return b.valueOf(stmt.Value) }
	switch {
	case stmt.Text == "type", stmt.Annotation.Word() == "TypeAlias":
		assigned = func() value { return aliasOf(b.typeOf(stmt.Value)) }
	case stmt.Annotation != nil && stmt.Targets[0].Is(syntax.Name):
		b.add(stmt.Targets[0].Text, assigned).annotation = stmt.Annotation
		return
	case stmt.Text != "":
		assigned = nil
	}
	for _, target := range stmt.Targets {
		b.bindTarget(target, assigned)
	}
}

// bindTarget binds a name to a value, or several names to its parts. The function may be nil.
func (b binder) bindTarget(target *syntax.Expr, assigned func() value) {
	switch {
	case target.Is(syntax.Name):
		b.add(target.Text, assigned)
	case target.Is(syntax.Star):
		b.bindTarget(target.X, nil)
	case target.IsSequence():
		isPlain := assigned != nil && !hasStar(target.Items)
		for i, item := range target.Items {
			var part func() value
			if isPlain {
				part = func() value { return assigned().part(i, len(target.Items)) }
			}
			b.bindTarget(item, part)
		}
	}
}

func hasStar(items []*syntax.Expr) bool {
	return slices.ContainsFunc(items, func(item *syntax.Expr) bool { return item.Is(syntax.Star) })
}

func (b binder) bindClause(clause syntax.Clause) {
	switch clause.Keyword {
	case "for":
		b.bindTarget(clause.Target, func() value { return b.valueOf(clause.Head).element() })
	case "case":
		b.bindCaptures(clause.Target)
	case "with", "except":
		for _, item := range clause.Head.Elements() {
			if !item.Is(syntax.As) {
				continue
			}
			if clause.Keyword == "with" {
				b.bindTarget(item.Items[0], func() value { return b.valueOf(item.X).entered(b.stmt.Async) })
			} else {
				b.bindTarget(item.Items[0], func() value { return b.typeOf(item.X) })
			}
		}
	}
}

// bindCaptures binds the bare names of a pattern.
func (b binder) bindCaptures(pattern *syntax.Expr) {
	if pattern == nil || pattern.Kind == syntax.Attribute {
		return
	}
	if pattern.Kind == syntax.Name {
		b.add(pattern.Text, nil)
	}
	if pattern.Kind != syntax.Call {
		b.bindCaptures(pattern.X)
	}
	for _, item := range pattern.Items {
		b.bindCaptures(item)
	}
}

func (s *scope) bindParams() {
	for i, param := range s.owner.Params {
		bound := binder{scope: s}.add(param.Name, nil)
		switch {
		case param.Kind == syntax.Args && param.Annotation != nil:
			bound.compute = func() value { return collectionOf("", s.parent.typeOf(param.Annotation)) }
		case param.Kind == syntax.Args, param.Kind == syntax.Kwargs:
		case param.Annotation != nil:
			bound.compute = func() value { return s.parent.typeOf(param.Annotation) }
		case i == 0 && s.parent.isClass():
			bound.compute = s.receiver
		case s.takesFixtures():
			bound.compute = func() value { return s.fixtureValue(param.Name) }
		}
	}
}

// imported is the value of one name of an import.
func (p *project) imported(from *module, stmt *syntax.Stmt, alias syntax.Alias) value {
	dotted := stmt.Text
	if dotted == "" {
		dotted = alias.Name
		if alias.As == "" {
			dotted = stmt.Bound(alias)
		}
	}
	source := p.locate(from, dotted).module
	switch {
	case source == nil && strings.HasPrefix(dotted, "."):
		return value{}
	case source == nil && stmt.Text == "":
		return libraryValue(dotted)
	case source == nil:
		return libraryValue(dotted + "." + alias.Name)
	case stmt.Text == "":
		return value{kind: moduleValue, module: source}
	case source == from && source.submodule(alias.Name).module != nil:
		return value{kind: moduleValue, module: source.submodule(alias.Name).module}
	}
	return source.attribute(alias.Name).value
}
