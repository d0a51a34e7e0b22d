package types

import (
	"slices"

	"gitgm/gates/internal/code/breaks/javascript/syntax"
)

// maxArguments is how many arguments of one call are given a type.
const maxArguments = 32

// Expected is the type that an expression must fit where it stands.
func (r *Resolver) Expected(n *syntax.Node) *Type {
	if n.Parent == nil {
		return nil
	}
	return remembered(r, r.expected, n, func() *Type { return r.expectedIn(n.Parent, n) })
}

func (r *Resolver) expectedIn(around, n *syntax.Node) *Type {
	switch around.Kind {
	case syntax.Declarator:
		if n == around.Right && !around.Has(syntax.Each) {
			return r.Evaluate(around.Type)
		}
	case syntax.Satisfies:
		return r.Evaluate(around.Type)
	case syntax.Cast:
		if around.Has(syntax.Const) {
			return r.Expected(around)
		}
	case syntax.Conditional:
		if n != around.Left {
			return r.Expected(around)
		}
	case syntax.Assign:
		if n == around.Right && around.Name == "=" && n.File.IsTyped && !around.Left.Is(syntax.Object) && !around.Left.Is(syntax.Array) {
			return r.TypeOf(around.Left)
		}
	case syntax.Return:
		return r.expectedResult(around.Enclosing(syntax.Function))
	case syntax.Function:
		if n == around.Body() {
			return r.expectedResult(around)
		}
	case syntax.Call, syntax.New:
		return r.expectedArgument(around, n)
	case syntax.Array:
		return elementOf(r.Expected(around), -1)
	case syntax.Property:
		if n == around.Right && !around.Has(syntax.Getter|syntax.Setter) {
			return r.expectedProperty(around)
		}
	}
	return nil
}

func (r *Resolver) expectedResult(function *syntax.Node) *Type {
	if function == nil || function.Has(syntax.Generator) {
		return nil
	}
	result := r.Evaluate(function.Type)
	if function.Has(syntax.Async) && result != nil {
		return unionOf(awaited(result), result)
	}
	return result
}

func (r *Resolver) expectedArgument(call, argument *syntax.Node) *Type {
	for i, item := range call.Items[:min(len(call.Items), maxArguments)] {
		switch {
		case item.Kind == syntax.Spread:
			return nil
		case item == argument:
			return r.called(call).Param(i)
		}
	}
	return nil
}

func (r *Resolver) expectedProperty(property *syntax.Node) *Type {
	if property.Parent.Kind == syntax.Class {
		return r.Evaluate(property.Type)
	}
	candidates, _ := r.Candidates(property.Parent)
	if len(candidates) == 0 {
		return nil
	}
	name, isKnown := r.KeyOf(property)
	if !isKnown {
		return nil
	}
	if len(candidates) == 1 {
		return r.Member(candidates[0], name).Type()
	}
	return r.Member(holding(Union, candidates...), name).Type()
}

// Candidates lists the object types that a literal or an element's attributes may be meant as.
// A union is told apart by the literal's tags. If these fit no arm, all are listed, and fits is false.
func (r *Resolver) Candidates(literal *syntax.Node) (candidates []*Type, fits bool) {
	var want *Type
	switch literal.Kind {
	case syntax.Object:
		want = r.Expected(literal)
	case syntax.Element:
		want = r.Props(literal)
	}
	for _, arm := range want.Arms() {
		if arm == nil || arm.Is(Library) && arm.Name == iterableName {
			return nil, false
		}
		if arm.Is(Object) {
			candidates = append(candidates, arm)
		}
	}
	if len(candidates) < 2 {
		return candidates, true
	}
	r.steps += len(candidates) * len(literal.Items)
	if r.isSpent() {
		return nil, false
	}
	tagged := slices.DeleteFunc(slices.Clone(candidates), func(arm *Type) bool { return r.contradicts(literal, arm) })
	if len(tagged) == 0 {
		return candidates, false
	}
	return tagged, true
}

// contradicts reports whether a literal has a tag that an arm of a union does not allow.
func (r *Resolver) contradicts(literal *syntax.Node, arm *Type) bool {
	return slices.ContainsFunc(literal.Items, func(property *syntax.Node) bool {
		if property.Kind != syntax.Property || !IsPlainValue(property.Right) {
			return false
		}
		allowed := r.Member(arm, property.Name).Type()
		if allowed.Literals() == nil {
			return false
		}
		tag := r.TypeOf(property.Right)
		return tag.Is(Literal) && !allowed.Has(tag.Value)
	})
}

// IsPlainValue reports whether an expression may be a tag: a string, a truth value, or a member of an enum.
func IsPlainValue(n *syntax.Node) bool {
	return n.Is(syntax.String) || n.Is(syntax.Constant) || n.Is(syntax.Member) || n.Is(syntax.Cast)
}
