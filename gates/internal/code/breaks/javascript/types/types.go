// Package types follows names through imports, and works out light types for expressions, in one tree.
//
// All is lazy, and a nil *Type stands for whatever cannot be told: a library's type, a conditional type,
// a type parameter that would have to be inferred, a value that a guard may narrow.
package types

import "gitgm/gates/internal/code/breaks/javascript/syntax"

// Kind is the sort of a type.
type Kind uint8

// The kinds of type.
const (
	Nothing   Kind = iota // null, undefined, void or never
	Primitive             // Basis says which
	Literal               // one Value of a Basis
	Union                 // of its Parts, of which some may be nil
	Object                // with a Shape
	Class                 // the class itself: its Shape is static, and its Signatures construct
	Function              // with Signatures
	Module                // the exports of a file
	Array                 // of Parts[0]
	Tuple                 // of Parts
	Promise               // of Parts[0]
	Library               // a generic type such as Map, by its Name, of Parts
)

// Type is what is known of a value.
type Type struct {
	Kind Kind
	// Name is the type's own. For a Literal it is that of the enum or the union that lists it.
	Name string
	// File is where it is declared.
	File         string
	Basis, Value string
	// Entry is what a Literal is called in its enum or union.
	Entry      string
	Parts      []*Type
	Signatures []*Signature

	shape    func() *Shape
	instance func(arguments []*Type) *Type
	module   *syntax.File
}

// The bases of primitives and literals.
const (
	stringBasis  = "string"
	numberBasis  = "number"
	booleanBasis = "boolean"
)

// Number is the type of any number.
func Number() *Type { return &Type{Kind: Primitive, Basis: numberBasis} }

// String is the type of any string.
func String() *Type { return &Type{Kind: Primitive, Basis: stringBasis} }

// IsNumber reports whether a value is surely a number.
func (t *Type) IsNumber() bool { return t != nil && t.Basis == numberBasis }

// Is reports whether the type is known, and of a kind.
func (t *Type) Is(kind Kind) bool { return t != nil && t.Kind == kind }

// Arms lists the parts of a union, or else the type itself.
func (t *Type) Arms() []*Type {
	if t.Is(Union) {
		return t.Parts
	}
	return []*Type{t}
}

// Literals lists a type's values, or returns nil unless all are known.
func (t *Type) Literals() []*Type {
	for _, arm := range t.Arms() {
		if !arm.Is(Literal) {
			return nil
		}
	}
	return t.Arms()
}

func (t *Type) part(i int) *Type {
	if t == nil || i >= len(t.Parts) {
		return nil
	}
	return t.Parts[i]
}

func holding(kind Kind, parts ...*Type) *Type { return &Type{Kind: kind, Parts: parts} }

// maxArms is the most that a union may have and be known.
const maxArms = 500

// unionOf leaves out Nothing: whether a value may be absent is not followed.
func unionOf(types ...*Type) *Type {
	var arms []*Type
	for _, t := range types {
		if !t.Is(Nothing) {
			arms = append(arms, t.Arms()...)
		}
		if len(arms) > maxArms {
			return nil
		}
	}
	switch len(arms) {
	case 0:
		return &Type{Kind: Nothing}
	case 1:
		return arms[0]
	}
	return holding(Union, arms...)
}

// each changes every arm of a type.
func each(t *Type, change func(arm *Type) *Type) *Type {
	var arms []*Type
	for _, arm := range t.Arms() {
		arms = append(arms, change(arm))
	}
	return unionOf(arms...)
}

// widened is the type of a place that starts with a value, and may get others.
func widened(t *Type) *Type {
	switch {
	case t.Is(Nothing):
		return nil
	case t.Literals() != nil:
		return each(t, func(arm *Type) *Type { return &Type{Kind: Primitive, Basis: arm.Basis} })
	}
	return t
}

func awaited(t *Type) *Type {
	return each(t, func(arm *Type) *Type {
		switch {
		case arm.Is(Promise):
			return arm.part(0)
		case arm.Is(Object) && arm.Shape().Members["then"] != nil:
			return nil
		}
		return arm
	})
}
