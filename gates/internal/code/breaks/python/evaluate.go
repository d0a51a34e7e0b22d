package python

import (
	"slices"
	"strconv"
	"strings"

	"gitgm/gates/internal/code/breaks/python/syntax"
)

// valueOfAll is the value of a name with these bindings.
func (p *project) valueOfAll(bindings []*binding) value {
	return bindings[0].all.get(p, func() value {
		var values []value
		for _, b := range bindings {
			isVariant := b.isA(syntax.Def) && slices.ContainsFunc(b.stmt.Decorators, isRedefinition)
			if !isVariant {
				values = append(values, b.value.get(p, b.evaluate))
			}
		}
		return agreed(values)
	})
}

func isRedefinition(decorator *syntax.Expr) bool { return sharesName(decorator.Word()) }

func hasDecorator(s *syntax.Stmt, word string) bool { return decoratorOf(s, word) != nil }

func decoratorOf(s *syntax.Stmt, word string) *syntax.Expr {
	for _, decorator := range s.Decorators {
		if decorator.Word() == word {
			return decorator
		}
	}
	return nil
}

func (b *binding) evaluate() value {
	isBareFinal := b.annotation.Word() == "Final" && !b.annotation.Is(syntax.Subscript)
	switch {
	case b.annotation != nil && !isBareFinal:
		return b.scope.typeOf(b.annotation)
	case b.compute != nil:
		return b.compute()
	}
	return value{}
}

// valueOf works out an expression of this scope.
func (s *scope) valueOf(e *syntax.Expr) value {
	p := s.module.project
	if e == nil || p.depth >= maxDepth {
		return value{}
	}
	// Constants are many, and cheaper to work out than to keep.
	if e.Is(syntax.String) || e.Is(syntax.Number) || e.Is(syntax.Constant) {
		return literalValue(e)
	}
	v, isKnown := p.values[e]
	if !isKnown {
		p.depth++
		v = s.evaluate(e)
		p.depth--
		p.values[e] = v
	}
	return v
}

func (s *scope) evaluate(e *syntax.Expr) value {
	switch e.Kind {
	case syntax.Name:
		return s.unlessNarrowed(e, s.lookup(e).value)
	case syntax.Attribute:
		return s.unlessNarrowed(e, s.attribute(e))
	case syntax.Call:
		return s.resultOf(e)
	case syntax.Subscript:
		return s.item(e)
	case syntax.Await:
		return s.valueOf(e.X).awaited()
	case syntax.Walrus:
		return s.valueOf(e.X)
	case syntax.Conditional:
		return agreed(s.valuesOf(e.Items))
	case syntax.Operation:
		return s.operation(e)
	case syntax.List, syntax.Set:
		return s.display(e)
	case syntax.Comprehension:
		return s.generated(e)
	case syntax.Tuple:
		// An empty one often stands in for a container of any type.
		if len(e.Items) > 0 && !hasStar(e.Items) {
			return value{kind: tuple, parts: s.valuesOf(e.Items)}
		}
	}
	return literalValue(e)
}

func (s *scope) valuesOf(items []*syntax.Expr) []value {
	values := make([]value, len(items))
	for i, item := range items {
		values[i] = s.valueOf(item)
	}
	return values
}

var literalTypes = map[syntax.ExprKind]string{
	syntax.String: "str", syntax.Formatted: "str", syntax.Bytes: "bytes", syntax.List: "list", syntax.Set: "set", syntax.Dict: "dict",
}

func literalValue(e *syntax.Expr) value {
	switch {
	case e.IsNone():
		return value{kind: none}
	case e.Kind == syntax.Constant && e.Text != "...":
		return value{kind: plain, name: "bool"}
	case e.Kind == syntax.Number && strings.Trim(e.Text, "0123456789_") == "":
		return value{kind: plain, name: "int"}
	case literalTypes[e.Kind] != "":
		return value{kind: plain, name: literalTypes[e.Kind]}
	}
	return value{}
}

func (s *scope) unlessNarrowed(e *syntax.Expr, v value) value {
	isDefinition := v.kind == library || v.kind == function || v.kind == classValue && v.isExact
	if !isDefinition && s.isNarrowed(e.Dotted()) {
		return s.narrowedValue(e, v)
	}
	return v
}

func (s *scope) attribute(e *syntax.Expr) value {
	owner := s.valueOf(e.X).notNone()
	found := owner.attribute(e.Text).value
	// What the file assigns from outside is often a mock.
	if s.module.stores(e.Text) && found.kind != function && found.kind != library {
		return value{}
	}
	return found
}

// attribute looks for a member of a value.
func (v value) attribute(name string) member {
	var found member
	switch v.kind {
	case library:
		return member{value: libraryValue(v.name + "." + name)}
	case moduleValue:
		found = v.module.attribute(name)
	case classValue, instance, super:
		found = v.class.attribute(v, name)
	default:
		return member{}
	}
	found.value = found.after(v)
	return found
}

func (s *scope) item(e *syntax.Expr) value {
	owner := s.valueOf(e.X).notNone()
	if len(e.Items) == 0 {
		return value{}
	}
	index := e.Items[0]
	if index.Is(syntax.Slice) && owner.kind == collection {
		return owner
	}
	if index.Is(syntax.Slice) {
		return value{}
	}
	switch owner.kind {
	case library, alias:
		return aliasOf(s.typeOf(e))
	case classValue:
		if !owner.class.is(enumeration) {
			return owner
		}
	case collection:
		return owner.element()
	case mapping:
		return owner.parts[1].after(owner)
	case tuple:
		i, err := strconv.Atoi(index.Text)
		if err == nil && index.Is(syntax.Number) && i < len(owner.parts) {
			return owner.parts[i].after(owner)
		}
	case instance:
		if owner.class.is(typedDict) && index.Is(syntax.String) {
			return owner.class.key(index.Text).after(owner)
		}
	}
	return value{}
}

func (s *scope) operation(e *syntax.Expr) value {
	if e.Text == "or" {
		return agreed(s.valuesOf(e.Items))
	}
	if e.Text != "|" {
		return value{}
	}
	if kind := s.valueOf(e.Items[0]).kind; kind == classValue || kind == alias {
		return aliasOf(s.typeOf(e))
	}
	return value{}
}
