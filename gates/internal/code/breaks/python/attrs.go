package python

import (
	"cmp"
	"slices"
	"strings"

	"gitgm/gates/internal/code/breaks/python/syntax"
)

// attrsClass is a class that a decorator of attrs gives a constructor.
type attrsClass struct {
	*class
	decorator *syntax.Expr
}

// asAttrs reports false for a class of the project that has no such decorator itself.
func asAttrs(c *class) (attrsClass, bool) {
	i := slices.IndexFunc(c.stmt().Decorators, c.isByAttrs)
	if i < 0 {
		return attrsClass{}, false
	}
	return attrsClass{c, c.stmt().Decorators[i]}, true
}

// signature returns nil if the fields cannot all be told.
func (c attrsClass) signature(origin value) *signature {
	if c.decorator.Argument("init") != nil || c.is(opaque) {
		return nil
	}
	fields := c.attrsFields.get(c.project(), c.inheritedAndOwn)
	if len(fields) == 0 || len(fields) > maxParams {
		return nil
	}
	return &signature{symbol: c.name(), params: fields, record: c.class, origin: origin}
}

func (c attrsClass) inheritedAndOwn() []parameter {
	var fields []parameter
	var base *class
	for _, ancestor := range slices.Backward(c.declared()) {
		made, isMade := asAttrs(ancestor)
		if !isMade {
			continue
		}
		// The order of the fields of several bases depends on the version of attrs.
		if base != nil && !ancestor.inherits(base) {
			return nil
		}
		base = ancestor
		own, isKnown := made.own()
		if !isKnown {
			return nil
		}
		// Unlike in a dataclass, a field that is declared again moves to the end.
		for _, field := range own {
			fields = slices.DeleteFunc(fields, func(inherited parameter) bool { return inherited.name == field.name })
			fields = append(fields, field)
		}
	}
	return slices.DeleteFunc(fields, func(field parameter) bool { return field.scope == nil })
}

// own lists the fields in the class's body. One that the constructor does not take has only its name.
func (c attrsClass) own() (fields []parameter, isKnown bool) {
	if c.decorator.Argument("field_transformer") != nil || hasSpread(c.decorator) {
		return nil, false
	}
	byAnnotation := c.readsAnnotations()
	for _, s := range c.stmt().Body {
		switch {
		case len(s.Clauses) > 0:
			return nil, false
		case s.Kind != syntax.Assign:
		case byAnnotation && isField(s), c.describesField(s.Value):
			field, isKnown := c.field(s)
			if !isKnown {
				return nil, false
			}
			fields = append(fields, field)
		case c.mayDescribeField(s.Value):
			return nil, false
		}
	}
	return fields, true
}

// readsAnnotations reports whether an annotation alone makes a field.
func (c attrsClass) readsAnnotations() bool {
	if setting := c.decorator.Argument("auto_attribs"); setting != nil {
		return !setting.IsFalse()
	}
	isBare := func(s *syntax.Stmt) bool {
		return s.Kind == syntax.Assign && s.Annotation == nil && c.describesField(s.Value)
	}
	return c.scope.parent.valueOf(c.decorator.Head()).name != "attr.s" && !slices.ContainsFunc(c.stmt().Body, isBare)
}

func (c attrsClass) describesField(e *syntax.Expr) bool {
	return e.Is(syntax.Call) && isAttrsField(c.scope.valueOf(e.X).name)
}

// mayDescribeField reports whether a call may be to the project's own wrapper around a field's description.
func (c attrsClass) mayDescribeField(e *syntax.Expr) bool {
	if !e.Is(syntax.Call) {
		return false
	}
	callee := c.scope.valueOf(e.X).kind
	return callee != library && callee != classValue
}

func (c attrsClass) field(s *syntax.Stmt) (field parameter, isKnown bool) {
	name := s.Targets[0].Text
	if !s.Targets[0].Is(syntax.Name) || strings.HasPrefix(name, "__") || c.mayDescribeField(s.Value) {
		return parameter{}, false
	}
	field = parameter{strings.TrimLeft(name, "_"), syntax.Ordinary, s.Value == nil, s.Annotation, c.scope}
	keywordOnly := c.decorator.Argument("kw_only")
	if c.describesField(s.Value) {
		if s.Value.Argument("alias") != nil || hasSpread(s.Value) {
			return parameter{}, false
		}
		if s.Value.Argument("init").IsFalse() {
			return parameter{name: field.name}, true
		}
		if s.Value.Argument("converter") != nil {
			field.annotation = nil
		}
		keywordOnly = cmp.Or(s.Value.Argument("kw_only"), keywordOnly)
		field.isRequired = lacksAttrsDefault(s.Value) && !c.hasDefaultMethod(name)
	}
	if keywordOnly != nil && !keywordOnly.IsFalse() {
		field.kind = syntax.KeywordOnly
	}
	return field, true
}

// hasDefaultMethod looks for a method under "@name.default".
func (c attrsClass) hasDefaultMethod(name string) bool {
	givesDefault := func(decorator *syntax.Expr) bool { return decorator.Dotted() == name+".default" }
	return slices.ContainsFunc(c.stmt().Body, func(s *syntax.Stmt) bool { return slices.ContainsFunc(s.Decorators, givesDefault) })
}

// lacksAttrsDefault reports whether an expression looks like the description of a field, and gives it no default.
func lacksAttrsDefault(e *syntax.Expr) bool {
	if !e.Is(syntax.Call) || !isAttrsField("attr."+e.Word()) {
		return false
	}
	hasPositional := len(e.Items) > 0 && !e.Items[0].Is(syntax.Keyword)
	return !hasPositional && e.Argument("default") == nil && e.Argument("factory") == nil && e.Argument("default_factory") == nil
}

func hasSpread(call *syntax.Expr) bool {
	return slices.ContainsFunc(call.Items, func(argument *syntax.Expr) bool { return argument.Is(syntax.Star) })
}
