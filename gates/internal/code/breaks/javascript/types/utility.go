package types

import (
	"slices"

	"gitgm/gates/internal/code/breaks/javascript/syntax"
)

// builtInReader gives types to what comes with the language, Node and React.
type builtInReader struct{ *Resolver }

func (r *Resolver) builtIns() builtInReader { return builtInReader{r} }

var libraryObjects = []string{"React", "Object", "Array", "Promise"}

// libraryName names a global, or what is taken from React, as "Map" or "React.memo". For any other name it is empty.
func libraryName(n *syntax.Node) string {
	if n.Left != nil {
		outer := n.Left
		if (outer.Is(syntax.Name) || outer.Is(syntax.TypeName)) && outer.Left == nil && slices.Contains(libraryObjects, outer.Name) {
			return outer.Name + "." + n.Name
		}
		return ""
	}
	meaning := syntax.AsValue
	if n.Kind == syntax.TypeName {
		meaning = syntax.AsType
	}
	declarations := n.Lookup(n.Name, meaning)
	switch {
	case len(declarations) == 0:
		return n.Name
	case declarations[0].Kind == syntax.ImportSpecifier && declarations[0].Parent.Name == "react":
		return "React." + declarations[0].Original
	}
	return ""
}

// libraryType gives the meaning of the types that come with TypeScript and React.
func (r builtInReader) libraryType(name string, n *syntax.Node, given arguments) *Type {
	argument := func(i int) *Type {
		if i >= len(n.Generics) {
			return nil
		}
		return r.evaluate(n.Generics[i], given)
	}
	switch name {
	case stringBasis, numberBasis, booleanBasis:
		return &Type{Kind: Primitive, Basis: name}
	case "void", "never":
		return &Type{Kind: Nothing}
	case "Array", "ReadonlyArray":
		return holding(Array, argument(0))
	case "Promise":
		return holding(Promise, awaited(argument(0)))
	case "Map", "ReadonlyMap":
		return library(mapName, argument(0), argument(1))
	case "Set", "ReadonlySet":
		return library(setName, argument(0))
	case "Iterable", "IterableIterator", "Generator", "AsyncIterable", "AsyncIterableIterator", "AsyncGenerator":
		return library(iterableName, argument(0))
	case "Readonly", "NonNullable":
		return argument(0)
	case "Awaited":
		return awaited(argument(0))
	case "ReturnType":
		return argument(0).only().Result()
	case "Record":
		return r.record(argument(0), argument(1), false)
	case "Partial", "Required":
		return r.withOptional(argument(0), name == "Partial")
	case "Pick", "Omit":
		return r.picked(argument(0), argument(1), name == "Pick")
	case "Exclude":
		return excluded(argument(0), argument(1))
	case "React.FC", "React.FunctionComponent":
		return taking(nil, argument(0))
	case "React.PropsWithChildren":
		children := r.object("", "", func(shape *Shape) { shape.add(&Member{Name: "children", IsOptional: true, typ: known(nil)}) })
		return r.intersection(n, []*Type{children, argument(0)})
	}
	return nil
}

// record has a member for each key, if they can be listed.
func (r builtInReader) record(keys, values *Type, isOptional bool) *Type {
	listed := keys.Literals()
	var name, file string
	if listed != nil {
		name = listed[0].Name
		file = listed[0].File
	}
	return r.object(name, file, func(shape *Shape) {
		for _, key := range listed {
			shape.add(&Member{Name: key.Value, Owner: key.Name, File: key.File, Key: key, IsOptional: isOptional, typ: known(values)})
		}
		if listed == nil {
			shape.values = values
		}
	})
}

// changed is an object with each member as change returns it. One for which it returns nil is left out.
func (r builtInReader) changed(t *Type, change func(Member) *Member) *Type {
	if !t.Is(Object) {
		return nil
	}
	return r.object(t.Name, t.File, func(shape *Shape) {
		old := t.Shape()
		shape.IsOpen = old.IsOpen
		for _, name := range old.Names {
			if member := change(*old.Members[name]); member != nil {
				shape.add(member)
			}
		}
	})
}

func (r builtInReader) withOptional(t *Type, isOptional bool) *Type {
	return each(t, func(arm *Type) *Type {
		return r.changed(arm, func(member Member) *Member {
			member.IsOptional = isOptional
			member.MayBeAbsent = isOptional
			return &member
		})
	})
}

func (r builtInReader) picked(t, keys *Type, keeps bool) *Type {
	if keys.Literals() == nil {
		return nil
	}
	return r.changed(t, func(member Member) *Member {
		if keys.Has(member.Name) != keeps || member.IsPrivate {
			return nil
		}
		return &member
	})
}

// Has reports whether one of a type's arms is the literal of this value.
func (t *Type) Has(value string) bool {
	return slices.ContainsFunc(t.Arms(), func(arm *Type) bool { return arm.Is(Literal) && arm.Value == value })
}

func excluded(t, others *Type) *Type {
	if t.Literals() == nil || others.Literals() == nil {
		return nil
	}
	return unionOf(slices.DeleteFunc(slices.Clone(t.Arms()), func(arm *Type) bool { return others.Has(arm.Value) })...)
}

func keysOf(t *Type) *Type {
	shape := t.Shape()
	if shape.IsOpen {
		return nil
	}
	var keys []*Type
	for _, name := range shape.Names {
		member := shape.Members[name]
		switch {
		case member.Key != nil:
			keys = append(keys, member.Key)
		case !member.IsPrivate:
			keys = append(keys, &Type{Kind: Literal, Basis: stringBasis, Value: name, Entry: name, Name: member.Owner, File: member.File})
		}
	}
	return unionOf(keys...)
}

// indexed is the type of what an index picks.
func (r builtInReader) indexed(t, index *Type) *Type {
	switch {
	case t.Is(Array) && index.Is(Primitive):
		return t.part(0)
	case t.Is(Object) && len(t.Shape().Names) == 0:
		return t.Shape().values
	case index.Literals() == nil:
		return nil
	}
	return each(index, func(key *Type) *Type { return r.Member(t, key.Value).Type() })
}
