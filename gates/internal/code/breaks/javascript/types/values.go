package types

import (
	"strconv"

	"gitgm/gates/internal/code/breaks/javascript/syntax"
)

// TypeOf gives the type of an expression, which may be nil.
func (r *Resolver) TypeOf(n *syntax.Node) *Type {
	switch {
	case n == nil:
		return nil
	case n.Kind == syntax.Class:
		return r.classes().classType(n)
	}
	return remembered(r, r.values, n, func() *Type {
		t := r.typeOf(n)
		mayGainMembers := t.Is(Object) || t.Is(Union) || t.Is(Array) || t.Is(Library) && t.Name != mapName
		if mayGainMembers && r.mayBeNarrowed(n) {
			return nil
		}
		return t
	})
}

func (r *Resolver) typeOf(n *syntax.Node) *Type {
	switch n.Kind {
	case syntax.Name:
		if n.Name == "super" {
			return r.classes().superType(n)
		}
		return r.valueOf(r.Find(n, n.Name, syntax.AsValue))
	case syntax.This:
		return r.classes().thisType(n)
	case syntax.String, syntax.Number, syntax.Constant:
		return literalOf(n)
	case syntax.Member:
		return r.Member(r.TypeOf(n.Left), n.Name).Type()
	case syntax.Index:
		return r.indexedValue(n)
	case syntax.Call, syntax.New:
		return r.callResult(n)
	case syntax.ImportCall:
		return r.importedValue(n)
	case syntax.Unary:
		if n.Name == "await" {
			return awaited(r.TypeOf(n.Left))
		}
	case syntax.Binary:
		if n.Name == "??" || n.Name == "||" {
			return unionOf(r.TypeOf(n.Left), r.TypeOf(n.Right))
		}
	case syntax.Conditional:
		return unionOf(r.TypeOf(n.Items[0]), r.TypeOf(n.Items[1]))
	case syntax.Cast, syntax.Satisfies:
		if n.Kind == syntax.Cast && n.Type != nil {
			return r.Evaluate(n.Type)
		}
		return r.TypeOf(n.Left)
	case syntax.Object:
		return r.objectValue(n)
	case syntax.Array:
		return r.arrayValue(n)
	case syntax.Function:
		return r.function([]*syntax.Node{n}, nil)
	}
	return nil
}

func (r *Resolver) indexedValue(n *syntax.Node) *Type {
	t := r.TypeOf(n.Left)
	if t == nil {
		return nil
	}
	if position, err := strconv.Atoi(n.Right.Name); err == nil && t.Is(Tuple) && n.Right.Is(syntax.Number) {
		return t.part(position)
	}
	return r.builtIns().indexed(t, r.TypeOf(n.Right))
}

func (r *Resolver) importedValue(n *syntax.Node) *Type {
	module := r.moduleType(r.Module(n, n.Name))
	if n.Enclosing(syntax.TypeOf) != nil {
		return module
	}
	return holding(Promise, module)
}

func (r *Resolver) valueOf(found Found) *Type {
	declarations := syntax.WithMeaning(found.Declarations, syntax.AsValue)
	switch {
	case found.Value != nil:
		return found.Value
	case allAre(declarations, syntax.Enum):
		return remembered(r, r.values, declarations[0], func() *Type { return r.enumObject(declarations) })
	case allAre(declarations, syntax.Function):
		return r.function(declarations, nil)
	case allAre(declarations, syntax.Namespace):
		return r.namespaceObject(declarations)
	case len(declarations) != 1:
		return nil
	}
	declared := declarations[0]
	switch declared.Kind {
	case syntax.Class:
		return r.classes().classType(declared)
	case syntax.ExportDefault:
		return r.TypeOf(declared.Left)
	case syntax.Binding:
		return r.bindingType(declared)
	}
	return nil
}
