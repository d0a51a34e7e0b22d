package python

import (
	"strconv"
	"strings"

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

// exhaustive checks that a function which ends a match or a chain of ifs in assert_never names each variant of the subject.
func (r *review) exhaustive(call *syntax.Expr, c context) {
	if !c.isFunction() {
		return
	}
	named := checker.Remember(r.tree, namedKey{c.owner}, func() map[string]bool {
		named := map[string]bool{}
		syntax.Inspect(c.owner.Body, func(e *syntax.Expr) { named[e.Text] = true })
		return named
	})
	var unhandled []variant
	for _, v := range variantsOf(c.declaredType(call.Items[0])) {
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
		r.report(checker.Incomplete, call.Line, v.symbol, v.origin)
	}
}

// declaredType is the value of a name or an attribute, however it is narrowed.
func (s *scope) declaredType(e *syntax.Expr) value {
	switch e.Kind {
	case syntax.Name:
		return s.lookup(e).value
	case syntax.Attribute:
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

func (c *class) enumMembers() []variant {
	var members []variant
	for _, s := range c.stmt().Body {
		if !isEnumMemberStatement(s) {
			continue
		}
		name := s.Targets[0].Text
		names := []string{name}
		if s.Value.Is(syntax.String) {
			names = append(names, s.Value.Text)
		}
		members = append(members, variant{names, checker.Symbol(c.name(), name), c.trail().via(name, c.scope.module)})
	}
	return members
}

// isEnumMemberStatement reports whether a statement in an enum makes a member, and not another name for one.
func isEnumMemberStatement(s *syntax.Stmt) bool {
	if s.Kind != syntax.Assign || s.Value == nil || s.Value.Is(syntax.Name) {
		return false
	}
	return s.Targets[0].Is(syntax.Name) && !strings.HasPrefix(s.Targets[0].Text, "_")
}
