package types

import (
	"slices"

	"gitgm/gates/internal/code/breaks/javascript/syntax"
)

// Shape is the members of an object.
type Shape struct {
	Members map[string]*Member
	// Names has the members in the order of their declarations.
	Names []string
	// IsOpen is set if there may be others.
	IsOpen bool
	// values is the type of those others, as in a Record of strings.
	values *Type
}

// Member is a property or a method.
type Member struct {
	Name, Owner, File                 string
	IsOptional, IsAbstract, IsPrivate bool
	// MayBeAbsent is set if it is declared as optional. IsOptional is also set where that cannot be told.
	MayBeAbsent bool
	// Key is the value of a union or an enum that the member stands for, in a Record.
	Key *Type
	typ func() *Type
}

// Shape is open and empty for a type whose members cannot be told.
func (t *Type) Shape() *Shape {
	if t == nil || t.shape == nil || t.shape() == nil {
		return &Shape{IsOpen: true}
	}
	return t.shape()
}

// maxMembers is the most that a type may have and be known.
const maxMembers = 2000

// object makes a type whose members are listed when they are first needed.
func (r *Resolver) object(name, file string, fill func(*Shape)) *Type {
	return &Type{Kind: Object, Name: name, File: file, shape: lazily(r, func() *Shape {
		shape := &Shape{Members: map[string]*Member{}}
		fill(shape)
		r.steps += len(shape.Names)
		if len(shape.Names) > maxMembers {
			return nil
		}
		// Anything fits a type with no members, and an empty object is there to be filled.
		shape.IsOpen = shape.IsOpen || len(shape.Names) == 0
		return shape
	})}
}

func (s *Shape) add(member *Member) {
	if s.Members[member.Name] == nil {
		s.Names = append(s.Names, member.Name)
	}
	s.Members[member.Name] = member
}

// inherit lays another type's members over those that a shape has so far.
func (r *Resolver) inherit(shape *Shape, from *Type) {
	inherited := from.Shape()
	shape.IsOpen = shape.IsOpen || inherited.IsOpen
	r.steps += len(inherited.Names)
	if r.isSpent() {
		shape.IsOpen = true
		return
	}
	for _, name := range inherited.Names {
		shape.add(inherited.Members[name])
	}
}

// Lookup is the answer to whether a type has a member.
type Lookup struct {
	IsMissing bool
	// Member is set if one declaration gives it.
	Member *Member
	typ    func() *Type
}

// Type is the member's.
func (l Lookup) Type() *Type {
	if l.typ == nil {
		return nil
	}
	return l.typ()
}

var (
	// ObjectMembers are those that every object has.
	ObjectMembers   = []string{"constructor", "toString", "toLocaleString", "valueOf", "hasOwnProperty", "isPrototypeOf", "propertyIsEnumerable", "__proto__"}
	functionMembers = []string{"name", "length", "call", "apply", "bind"}
	promiseMembers  = []string{"then", "catch", "finally"}
)

// Member looks a name up. A union lacks it only if each arm does, since the code may have told the arms apart.
func (r *Resolver) Member(t *Type, name string) Lookup {
	if t == nil || slices.Contains(ObjectMembers, name) {
		return Lookup{}
	}
	switch t.Kind {
	case Union:
		return r.unionMember(t, name)
	case Module:
		found := r.Export(t.module, name)
		return Lookup{IsMissing: found.IsMissing, typ: func() *Type { return r.valueOf(found) }}
	case Promise:
		return Lookup{IsMissing: !slices.Contains(promiseMembers, name), typ: known(libraryMember(t, name))}
	case Primitive, Literal, Array, Library:
		return Lookup{IsMissing: lacksBuiltIn(t, name), typ: known(libraryMember(t, name))}
	}
	shape := t.Shape()
	if member := shape.Members[name]; member != nil {
		return Lookup{Member: member, typ: member.typ}
	}
	if t.Kind == Class && name == "prototype" {
		return Lookup{typ: func() *Type { return t.instance(nil) }}
	}
	isBuiltIn := t.Kind == Class && slices.Contains(functionMembers, name)
	return Lookup{IsMissing: !shape.IsOpen && !isBuiltIn, typ: known(shape.values)}
}

func (r *Resolver) unionMember(union *Type, name string) Lookup {
	var having []Lookup
	r.steps += len(union.Parts)
	for _, arm := range union.Parts {
		if found := r.Member(arm, name); !found.IsMissing {
			having = append(having, found)
		}
	}
	if len(having) == 0 {
		return Lookup{IsMissing: true}
	}
	return Lookup{typ: func() *Type {
		var types []*Type
		for _, found := range having {
			types = append(types, found.Type())
		}
		return unionOf(types...)
	}}
}

// KeyOf gives a property's name, and false if it is computed and cannot be told.
func (r *Resolver) KeyOf(property *syntax.Node) (string, bool) {
	if property.Left == nil {
		return property.Name, true
	}
	key := r.TypeOf(property.Left)
	if !key.Is(Literal) {
		return "", false
	}
	return key.Value, true
}

// addMembers adds what a class, an interface or an object type declares, on its static side or on the other.
func (r *Resolver) addMembers(shape *Shape, owner string, members []*syntax.Node, side syntax.Flags, given arguments) {
	byName := map[string][]*syntax.Node{}
	for _, n := range members {
		hasNoName := n.Name == "constructor" || n.Left.Is(syntax.Member) && n.Left.Left.Name == "Symbol"
		if n.Kind != syntax.Property || n.Flags&syntax.Static != side || hasNoName {
			continue
		}
		name, isKnown := r.KeyOf(n)
		if !isKnown || n.Has(syntax.Signature) {
			shape.IsOpen = true
			continue
		}
		byName[name] = append(byName[name], n)
		shape.add(&Member{
			Name: name, Owner: owner, File: n.File.Path,
			IsOptional: n.Has(syntax.Optional), MayBeAbsent: n.Has(syntax.Optional),
			IsAbstract: n.Has(syntax.Abstract), IsPrivate: n.Has(syntax.Private),
			typ: lazily(r, func() *Type { return r.memberType(byName[name], given) }),
		})
	}
}

// memberType takes all the declarations of one member: its overloads, or its getter and setter.
func (r *Resolver) memberType(declarations []*syntax.Node, given arguments) *Type {
	n := declarations[0]
	switch {
	case n.Has(syntax.Getter) && len(declarations) == 1:
		return r.signature(n.Right, given).Result()
	case n.Has(syntax.Getter | syntax.Setter):
		return nil
	case n.Has(syntax.Method):
		var functions []*syntax.Node
		for _, overload := range declarations {
			functions = append(functions, overload.Right)
		}
		return r.function(functions, given)
	case n.Type != nil:
		return r.evaluate(n.Type, given)
	case !n.File.IsTyped && n.File.Assigned()[n.Name]:
		return nil
	}
	return widened(r.TypeOf(n.Right))
}
