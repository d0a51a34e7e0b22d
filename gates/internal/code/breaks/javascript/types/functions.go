package types

import (
	"math"
	"slices"

	"gitgm/gates/internal/code/breaks/javascript/syntax"
)

const unbounded = math.MaxInt

// Signature is one way to call a function.
type Signature struct {
	// Node is nil for a library's.
	Node *syntax.Node
	// Least and Most count the arguments that it takes. A function of JavaScript takes any number more than it needs.
	Least, Most int

	given  arguments
	params []func() *Type
	result func() *Type
}

// Param is the type of an argument. The signature may be nil.
func (s *Signature) Param(i int) *Type {
	if s == nil || i < 0 || i >= len(s.params) {
		return nil
	}
	return s.params[i]()
}

// Result is the type of a call. The signature may be nil.
func (s *Signature) Result() *Type {
	if s == nil {
		return nil
	}
	return s.result()
}

// only returns the signature of a function that has no overloads, or nil.
func (t *Type) only() *Signature {
	if t == nil || len(t.Signatures) != 1 {
		return nil
	}
	return t.Signatures[0]
}

// function takes a function's declarations. Where there are overloads, the one with the body cannot be called.
func (r *Resolver) function(declarations []*syntax.Node, given arguments) *Type {
	t := &Type{Kind: Function}
	hasOverloads := slices.ContainsFunc(declarations, func(n *syntax.Node) bool { return n.Is(syntax.Function) && !n.HasBody() })
	for _, n := range declarations {
		if n.Is(syntax.Function) && n.HasBody() != hasOverloads {
			t.Signatures = append(t.Signatures, r.signature(n, given))
		}
	}
	return t
}

// paramsOf leaves out TypeScript's "this".
func paramsOf(function *syntax.Node) []*syntax.Node {
	if len(function.Params) > 0 && function.Params[0].Left.Name == "this" {
		return function.Params[1:]
	}
	return function.Params
}

func (r *Resolver) signature(function *syntax.Node, given arguments) *Signature {
	s := &Signature{Node: function, given: given, result: lazily(r, func() *Type { return r.result(function, given) })}
	r.steps += len(function.Params)
	for i, param := range paramsOf(function) {
		if param.Has(syntax.Rest) {
			s.Most = unbounded
			break
		}
		s.params = append(s.params, lazily(r, func() *Type { return r.evaluate(param.Type, given) }))
		s.Most = i + 1
		if !param.Has(syntax.Optional) && param.Right == nil && !mayBeVoid(param.Type) {
			s.Least = i + 1
		}
	}
	if !function.File.IsTyped {
		s.Least = r.neededArguments(function)
		s.Most = unbounded
	}
	return s
}

// mayBeVoid reports whether an argument of a type may be left out.
func mayBeVoid(t *syntax.Node) bool {
	if t.Is(syntax.Union) {
		return slices.ContainsFunc(t.Items, mayBeVoid)
	}
	return t.Is(syntax.TypeName) && (t.Name == "void" || allAre(t.Lookup(t.Name, syntax.AsType), syntax.TypeParameter))
}

func (r *Resolver) result(function *syntax.Node, given arguments) *Type {
	switch {
	case function.Type != nil:
		return r.evaluate(function.Type, given)
	case function.Has(syntax.Generator):
		return nil
	case function.Has(syntax.Async):
		return holding(Promise, awaited(r.returned(function)))
	}
	return r.returned(function)
}

// returned infers a result from a function's body.
func (r *Resolver) returned(function *syntax.Node) *Type {
	body := function.Body()
	if !body.Is(syntax.Block) {
		return widened(r.TypeOf(body))
	}
	return remembered(r, r.values, body, func() *Type {
		var results []*Type
		body.Walk(func(n *syntax.Node) bool {
			if n.Kind == syntax.Return && n.Left != nil {
				results = append(results, r.TypeOf(n.Left))
			}
			return n.Kind != syntax.Function
		})
		return widened(unionOf(results...))
	})
}

// called is the signature that a call or a construction uses, or nil if there is no telling.
func (r *Resolver) called(call *syntax.Node) *Signature {
	s := r.TypeOf(call.Left).only()
	if s == nil || s.Node == nil || len(call.Generics) == 0 {
		return s
	}
	return r.signature(s.Node, bind(s.given, s.Node, r.evaluateAll(call.Generics, nil)))
}

func (r *Resolver) callResult(call *syntax.Node) *Type {
	if t := r.builtIns().libraryCall(call); t != nil {
		return t
	}
	callee := r.TypeOf(call.Left)
	if call.Kind == syntax.New {
		if callee.Is(Class) {
			return callee.instance(r.evaluateAll(call.Generics, nil))
		}
		return nil
	}
	s := r.called(call)
	if !callee.Is(Function) || s != nil && s.Node == nil && r.takesGuard(call) {
		return nil
	}
	return s.Result()
}

// takesGuard reports whether a call such as filter may narrow the elements that it gives.
func (r *Resolver) takesGuard(call *syntax.Node) bool {
	if len(call.Items) == 0 || r.called(call).Param(0) == nil {
		return false
	}
	test := call.Items[0]
	if test.Is(syntax.Name) && test.Name == "Boolean" {
		return false
	}
	if !test.Is(syntax.Function) || test.Type.Is(syntax.Predicate) {
		return true
	}
	// The compiler infers a guard from a body that is one.
	body := test.Body()
	return body.Is(syntax.Call) || body.Is(syntax.Binary) && body.Name == "instanceof"
}

// argumentOf returns nil if the call has too few.
func argumentOf(call *syntax.Node, i int) *syntax.Node {
	if i >= len(call.Items) {
		return nil
	}
	return call.Items[i]
}
