package python

import (
	"slices"
	"strconv"

	"gitgm/gates/internal/code/breaks/checker"
	"gitgm/gates/internal/code/breaks/python/syntax"
)

// variant is one of the things that a value may be.
type variant struct {
	// names are the words by which code may handle it.
	names  []string
	symbol string
	origin value
}

type namedKey struct{ function *syntax.Stmt }

// finalMatch checks a function that must give a result, and ends in a match with no default.
func (r *review) finalMatch(c context) {
	def := c.owner
	if len(def.Body) == 0 || def.Yields {
		return
	}
	last := def.Body[len(def.Body)-1]
	if last.Kind != syntax.Compound || last.Text != "match" || slices.ContainsFunc(last.Clauses, takesAnything) {
		return
	}
	mayBeNone := func(option value) bool { return option.kind == none || option.kind == unknown }
	if !slices.ContainsFunc(c.parent.typeOf(def.Annotation).options(), mayBeNone) {
		r.exhaustive(last.Value, last.Line, c)
	}
}

// takesAnything reports whether a case is "_" or a name, perhaps with "as".
func takesAnything(clause syntax.Clause) bool {
	return clause.Target.Is(syntax.Name) || clause.Target.Is(syntax.As) && clause.Target.X.Is(syntax.Name)
}

// exhaustive checks that a function names each variant of a subject, as it must before assert_never.
func (r *review) exhaustive(subject *syntax.Expr, line int, c context) {
	if !c.isFunction() {
		return
	}
	named := checker.Remember(r.tree, namedKey{c.owner}, func() map[string]bool {
		named := map[string]bool{}
		syntax.Inspect(c.owner.Body, func(e *syntax.Expr) { named[e.Text] = true })
		return named
	})
	var unhandled []variant
	for _, v := range variantsOf(c.declaredType(c.matched(subject))) {
		isHandled := false
		for _, name := range v.names {
			isHandled = isHandled || named[name]
		}
		if isHandled {
			continue
		}
		// An old variant that is not named is handled in a way that is not understood.
		if len(r.changedWith(v.names[0])) == 0 {
			return
		}
		unhandled = append(unhandled, v)
	}
	for _, v := range unhandled {
		r.report(checker.Incomplete, line, v.symbol, v.origin)
	}
}

// matched is the subject of a match, for a name that only its last case binds. Anything else stands for itself.
func (s *scope) matched(e *syntax.Expr) *syntax.Expr {
	bindings := s.bindingsOf(e.Dotted())
	if len(bindings) != 1 || !bindings[0].isA(syntax.Compound) || bindings[0].stmt.Text != "match" {
		return e
	}
	match := bindings[0].stmt
	last := match.Clauses[len(match.Clauses)-1]
	if takesAnything(last) && last.Line <= e.Line {
		return match.Value
	}
	return e
}

// declaredType is the value of a name or an attribute, however it is narrowed.
func (s *scope) declaredType(e *syntax.Expr) value {
	switch {
	case e.Is(syntax.Name):
		return s.lookup(e).value
	case e.Is(syntax.Attribute):
		return s.declaredType(e.X).notNone().attribute(e.Text).value
	}
	return value{}
}

func variantsOf(v value) []variant {
	var variants []variant
	for _, option := range v.options() {
		switch {
		case option.kind == literal:
			variants = append(variants, variant{[]string{option.name}, strconv.Quote(option.name), v})
		case option.kind != instance:
		case option.class.is(enumeration):
			variants = append(variants, option.class.enumMembers()...)
		case v.kind == union:
			var names []string
			for _, ancestor := range option.class.declared() {
				names = append(names, ancestor.name())
			}
			variants = append(variants, variant{names, option.class.name(), v})
		}
	}
	return variants
}
