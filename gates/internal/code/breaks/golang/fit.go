package golang

import (
	"go/ast"
	"go/types"
	"reflect"
	"slices"
)

// shapeOf gives the underlying type. It is nil for a type that cannot be seen, and for a type parameter.
func shapeOf(of types.Type) types.Type {
	if _, isParameter := types.Unalias(of).(*types.TypeParam); of == nil || isParameter {
		return nil
	}
	if shape := of.Underlying(); shape != types.Typ[types.Invalid] {
		return shape
	}
	return nil
}

// pointee gives what a pointer points to, and any other type as it is.
func pointee(of types.Type) types.Type {
	if pointer, isPointer := shapeOf(of).(*types.Pointer); isPointer {
		return pointer.Elem()
	}
	return of
}

// deepest is how far types are looked into. They can hold themselves.
const deepest = 4

// isKnown reports whether a type can be seen, with the types that it is made of.
func isKnown(of types.Type) bool { return isKnownTo(of, deepest) }

func isKnownTo(of types.Type, depth int) bool {
	shape := shapeOf(of)
	if shape == nil || depth == 0 {
		return shape != nil
	}
	if _, isInterface := shape.(*types.Interface); isInterface {
		return !embedsUnseen(of, map[types.Type]bool{})
	}
	return !slices.ContainsFunc(partsOf(shape), func(part types.Type) bool { return !isKnownTo(part, depth-1) })
}

// partsOf lists the types that a type is made of, other than its members.
func partsOf(of types.Type) []types.Type {
	switch of := of.(type) {
	case *types.Map:
		return []types.Type{of.Key(), of.Elem()}
	case *types.Signature:
		return []types.Type{of.Params(), of.Results()}
	case *types.Tuple:
		return typesOf(of)
	case *types.Named:
		return slices.Collect(of.TypeArgs().Types())
	case interface{ Elem() types.Type }:
		return []types.Type{of.Elem()}
	}
	return nil
}

// mayHave reports whether a type may have a member that it is not seen to have.
// What it embeds from another project can give it only exported ones.
func mayHave(owner types.Type, member string) bool {
	return shapeOf(pointee(owner)) == nil || ast.IsExported(member) && embedsUnseen(owner, map[types.Type]bool{})
}

func embedsUnseen(owner types.Type, visited map[types.Type]bool) bool {
	owner = types.Unalias(pointee(owner))
	if named, isNamed := owner.(*types.Named); isNamed {
		owner = named.Origin() // each use of a generic type may be an instance of its own
	}
	if visited[owner] {
		return false
	}
	visited[owner] = true
	var embedded []types.Type
	switch shape := shapeOf(owner).(type) {
	case nil:
		return true
	case *types.Interface:
		embedded = slices.Collect(shape.EmbeddedTypes())
	case *types.Struct:
		for field := range shape.Fields() {
			if field.Embedded() {
				embedded = append(embedded, field.Type())
			}
		}
	}
	return slices.ContainsFunc(embedded, func(inner types.Type) bool { return embedsUnseen(inner, visited) })
}

// mayAssign is for a place that is no interface.
func mayAssign(from, to types.Type) bool {
	if types.AssignableTo(from, to) || mayBeSame(from, to) {
		return true
	}
	_, isFromNamed := types.Unalias(from).(*types.Named)
	_, isToNamed := types.Unalias(to).(*types.Named)
	_, isBasic := shapeOf(to).(*types.Basic)
	return isFromNamed != isToNamed && !isBasic && mayBeSame(shapeOf(from), shapeOf(to))
}

// mayBeSame compares two types, and takes what cannot be seen in one for whatever the other has there.
func mayBeSame(a, b types.Type) bool { return mayBeSameTo(a, b, 2*deepest) }

func mayBeSameTo(a, b types.Type, depth int) bool {
	a = types.Unalias(a)
	b = types.Unalias(b)
	if depth == 0 || isWild(a) || isWild(b) {
		return true
	}
	if reflect.TypeOf(a) != reflect.TypeOf(b) {
		return false
	}
	switch a := a.(type) {
	case *types.Basic:
		return a.Kind() == b.(*types.Basic).Kind()
	case *types.Named:
		if a.Obj() != b.(*types.Named).Obj() {
			return false
		}
	case *types.Signature:
		if a.Variadic() != b.(*types.Signature).Variadic() {
			return false
		}
	}
	return slices.EqualFunc(partsOf(a), partsOf(b), func(a, b types.Type) bool { return mayBeSameTo(a, b, depth-1) })
}

// isWild reports whether a type may be any other. One that the project names is only itself, whatever it is made of.
func isWild(of types.Type) bool {
	_, isNamed := of.(*types.Named)
	return !isNamed && shapeOf(of) == nil
}
