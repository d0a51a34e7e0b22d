package types

import (
	"slices"

	"gitgm/gates/internal/code/breaks/javascript/syntax"
)

func (r *Resolver) bindingType(binding *syntax.Node) *Type {
	declarator := binding.Parent
	if !binding.File.IsTyped && !binding.Has(syntax.Const) && binding.File.Changed()[binding.Name] {
		return nil
	}
	t := r.Declared(declarator)
	isInferred := declarator.Type == nil && declarator.Parent.Is(syntax.Variables)
	if isInferred && !binding.Has(syntax.Const) {
		return widened(t)
	}
	return t
}

// Declared is the type of the value that a declarator's pattern takes.
func (r *Resolver) Declared(declarator *syntax.Node) *Type {
	return remembered(r, r.values, declarator, func() *Type {
		around := declarator.Parent
		switch {
		case declarator.Type != nil:
			return r.Evaluate(declarator.Type)
		case declarator.Has(syntax.Rest):
			return nil
		case declarator.Has(syntax.Each):
			element := iterated(r.TypeOf(declarator.Right))
			// The loop may be a "for await".
			if !slices.ContainsFunc(element.Arms(), func(arm *Type) bool { return arm.Is(Promise) }) {
				return element
			}
		case around.Kind == syntax.Variables:
			return r.TypeOf(declarator.Right)
		case around.Kind == syntax.Function:
			return r.context(around).Param(declarator.IndexIn(paramsOf(around)))
		case around.Kind == syntax.ArrayPattern:
			return elementOf(r.Declared(around.Parent), declarator.IndexIn(around.Items))
		case around.Kind == syntax.Property && around.Left == nil:
			return r.Member(r.Declared(around.Parent.Parent), around.Name).Type()
		}
		return nil
	})
}

// elementOf takes -1 for any element.
func elementOf(list *Type, i int) *Type {
	switch {
	case list.Is(Array):
		return list.part(0)
	case list.Is(Tuple) && i >= 0:
		return list.part(i)
	}
	return nil
}

// context is the signature that gives types to a function's parameters where it states none.
func (r *Resolver) context(function *syntax.Node) *Signature {
	around := function.Parent
	if around.Is(syntax.Call) && len(around.Generics) > 1 && libraryName(around.Left) == "React.forwardRef" {
		return r.TypeOf(around).only()
	}
	var found *Signature
	for _, arm := range r.Expected(function).Arms() {
		if arm == nil || arm.Is(Function) && found != nil {
			return nil
		}
		if arm.Is(Function) {
			found = arm.only()
		}
	}
	return found
}

// mayBeNarrowed reports whether a guard in a function around a value may give it a type with more members.
func (r *Resolver) mayBeNarrowed(value *syntax.Node) bool {
	if !value.Is(syntax.Name) && !value.Is(syntax.Member) && !value.Is(syntax.This) {
		return false
	}
	for at := value; at != nil; at = at.Parent {
		if at.Scope == nil {
			continue
		}
		for _, test := range at.Scope.Tests[value.Name] {
			// The value that a test itself is given is not narrowed by it.
			if test != value.Parent && r.isGuard(test) {
				return true
			}
		}
	}
	return false
}

func (r *Resolver) isGuard(test *syntax.Node) bool {
	if test.Kind == syntax.Binary || test.Left.Is(syntax.Member) && test.Left.Name == "every" {
		return true
	}
	return remembered(r, r.narrows, test, func() bool {
		isCondition := IsCondition(test)
		// Elsewhere only an assertion narrows, and that is a statement of its own.
		if !isCondition && !test.Parent.Is(syntax.Block) && !test.Parent.Is(syntax.Case) && !test.Parent.Is(syntax.Declarator) {
			return false
		}
		callee := r.TypeOf(test.Left)
		if !callee.Is(Function) {
			return isCondition
		}
		return slices.ContainsFunc(callee.Signatures, func(s *Signature) bool {
			return s.Node != nil && (s.Node.Type.Is(syntax.Predicate) || s.Node.Type == nil && isCondition)
		})
	})
}

// IsCondition reports whether an expression decides which way the code goes.
func IsCondition(n *syntax.Node) bool {
	around := n.Parent
	switch {
	case around.Is(syntax.If), around.Is(syntax.Conditional):
		return around.Left == n
	case around.Is(syntax.Unary):
		return around.Name == "!"
	case around.Is(syntax.Binary) && (around.Name == "&&" || around.Name == "||"):
		return around.Left == n || IsCondition(around)
	}
	return false
}
