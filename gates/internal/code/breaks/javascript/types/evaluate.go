package types

import (
	"maps"
	"slices"

	"gitgm/gates/internal/code/breaks/javascript/syntax"
)

// arguments give type parameters their types. One that is not listed is unknown.
type arguments map[*syntax.Node]*Type

// Evaluate gives the type that an annotation stands for. The node may be nil.
func (r *Resolver) Evaluate(n *syntax.Node) *Type {
	if n == nil {
		return nil
	}
	return remembered(r, r.named, n, func() *Type { return r.evaluate(n, nil) })
}

func (r *Resolver) evaluateAll(nodes []*syntax.Node, given arguments) []*Type {
	var types []*Type
	for _, n := range nodes {
		types = append(types, r.evaluate(n, given))
	}
	return types
}

func (r *Resolver) evaluate(n *syntax.Node, given arguments) *Type {
	if n == nil {
		return nil
	}
	return bounded(r, func() *Type {
		switch n.Kind {
		case syntax.TypeName:
			return r.reference(n, given)
		case syntax.String, syntax.Number, syntax.Constant:
			return literalOf(n)
		case syntax.Union:
			union := unionOf(r.evaluateAll(n.Items, given)...)
			if union.Is(Union) {
				union.Name = n.Owner()
				union.File = n.File.Path
			}
			return union
		case syntax.Intersection:
			return r.intersection(n, r.evaluateAll(n.Items, given))
		case syntax.ObjectType:
			return r.object(n.Owner(), n.File.Path, func(shape *Shape) { r.addMembers(shape, n.Owner(), n.Items, 0, given) })
		case syntax.ArrayType:
			return holding(Array, r.evaluate(n.Type, given))
		case syntax.TupleType:
			return holding(Tuple, r.evaluateAll(n.Items, given)...)
		case syntax.Function:
			return r.function([]*syntax.Node{n}, given)
		case syntax.TypeOf:
			return r.TypeOf(n.Left)
		case syntax.KeyOf:
			return keysOf(r.evaluate(n.Type, given))
		case syntax.IndexedType:
			return r.builtIns().indexed(r.evaluate(n.Left, given), r.evaluate(n.Right, given))
		case syntax.MappedType:
			// One that maps the keys of an object keeps their modifiers, which is not followed.
			if !n.Generics[0].Type.Is(syntax.KeyOf) {
				return r.builtIns().record(r.evaluate(n.Generics[0].Type, given), r.evaluate(n.Type, given), n.Has(syntax.Optional))
			}
		}
		return nil
	})
}

func literalOf(n *syntax.Node) *Type {
	switch {
	case n.Kind == syntax.String:
		return &Type{Kind: Literal, Basis: stringBasis, Value: n.Name, Entry: n.Name, Name: n.Owner(), File: n.File.Path}
	case n.Kind == syntax.Number:
		return Number()
	case n.Name == "true", n.Name == "false":
		return &Type{Kind: Literal, Basis: booleanBasis, Value: n.Name, Entry: n.Name}
	}
	return &Type{Kind: Nothing}
}

// FindType follows a type's name, which may have a module or a namespace before it.
func (r *Resolver) FindType(n *syntax.Node) Found {
	switch {
	case n.Kind == syntax.ImportCall:
		return Found{Value: r.moduleType(r.Module(n, n.Name))}
	case n.Kind != syntax.TypeName:
		return Found{}
	case n.Left == nil && n.Parent.Is(syntax.TypeName) && n.Parent.Left == n:
		return r.Find(n, n.Name, syntax.AsEither)
	case n.Left == nil:
		return r.Find(n, n.Name, syntax.AsType)
	}
	outer := r.FindType(n.Left)
	if outer.Value.Is(Module) {
		found := r.Export(outer.Value.module, n.Name)
		found.Declarations = syntax.WithMeaning(found.Declarations, syntax.AsType)
		return found
	}
	if allAre(outer.Declarations, syntax.Namespace) {
		return r.inNamespace(outer.Declarations, n.Name, syntax.AsType)
	}
	if allAre(outer.Declarations, syntax.Enum) {
		member := r.Member(r.valueOf(outer), n.Name)
		return Found{Value: member.Type(), IsMissing: member.IsMissing}
	}
	return Found{}
}

func allAre(declarations []*syntax.Node, kinds ...syntax.Kind) bool {
	differs := func(n *syntax.Node) bool { return !slices.Contains(kinds, n.Kind) }
	return len(declarations) > 0 && !slices.ContainsFunc(declarations, differs)
}

func (r *Resolver) reference(n *syntax.Node, given arguments) *Type {
	if name := libraryName(n); name != "" {
		return r.builtIns().libraryType(name, n, given)
	}
	if isZod(n.Left) {
		return r.zod().inferred(n)
	}
	found := r.FindType(n)
	switch {
	case found.Value.Is(Literal):
		return found.Value
	case len(found.Declarations) == 0:
		return nil
	case found.Declarations[0].Kind == syntax.TypeParameter:
		return given[found.Declarations[0]]
	}
	return r.namedType(found.Declarations, r.evaluateAll(n.Generics, given))
}

// namedType takes the declarations that merge into one type.
func (r *Resolver) namedType(declarations []*syntax.Node, types []*Type) *Type {
	first := declarations[0]
	compute := func() *Type {
		switch {
		case allAre(declarations, syntax.Alias):
			return r.evaluate(first.Type, bind(nil, first, types))
		case allAre(declarations, syntax.Enum):
			return unionOf(r.enumValues(declarations)...)
		case !allAre(declarations, syntax.Interface, syntax.Class):
			return nil
		}
		return r.object(first.Name, first.File.Path, func(shape *Shape) {
			for _, declared := range declarations {
				r.addDeclared(shape, declared, bind(nil, declared, types))
			}
			// An interface in "declare global" or "declare module" adds to one that lies elsewhere.
			isAddition := first.Enclosing(syntax.Namespace) != nil || !first.File.IsModule && first.Kind == syntax.Interface
			shape.IsOpen = shape.IsOpen || isAddition
		})
	}
	if len(types) > 0 {
		return compute()
	}
	return remembered(r, r.named, first, compute)
}

func (r *Resolver) addDeclared(shape *Shape, declared *syntax.Node, given arguments) {
	if declared.Kind == syntax.Class {
		r.classes().addClass(shape, declared, given)
		return
	}
	for _, base := range declared.Params {
		r.inherit(shape, r.evaluate(base, given))
	}
	r.addMembers(shape, declared.Name, declared.Items, 0, given)
}

// bind adds the types for a declaration's type parameters to those that are given.
func bind(given arguments, generic *syntax.Node, types []*Type) arguments {
	if len(types) == 0 {
		return given
	}
	bound := arguments{}
	maps.Copy(bound, given)
	for i, parameter := range generic.Generics[:min(len(types), len(generic.Generics))] {
		bound[parameter] = types[i]
	}
	return bound
}

// intersection has the members of all its parts. A union among them is multiplied out.
func (r *Resolver) intersection(n *syntax.Node, parts []*Type) *Type {
	for i, part := range parts {
		switch {
		case part.Is(Union):
			return each(part, func(arm *Type) *Type {
				chosen := slices.Clone(parts)
				chosen[i] = arm
				r.steps += len(parts)
				return bounded(r, func() *Type { return r.intersection(n, chosen) })
			})
		case part != nil && part.Kind != Object:
			return nil
		}
	}
	return r.object(n.Owner(), n.File.Path, func(shape *Shape) {
		for _, part := range parts {
			added := part.Shape()
			shape.IsOpen = shape.IsOpen || added.IsOpen
			for _, name := range added.Names {
				shape.add(both(shape.Members[name], added.Members[name]))
			}
		}
	})
}

// both is a member that two parts of an intersection may have. Its type is then unknown.
func both(earlier, later *Member) *Member {
	if earlier == nil {
		return later
	}
	joined := *later
	joined.IsOptional = earlier.IsOptional && later.IsOptional
	joined.MayBeAbsent = earlier.MayBeAbsent && later.MayBeAbsent
	joined.typ = known(nil)
	return &joined
}
