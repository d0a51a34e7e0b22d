package types

import (
	"slices"

	"gitgm/gates/internal/code/breaks/javascript/syntax"
)

// classReader gives types to classes and their objects.
type classReader struct{ *Resolver }

func (r *Resolver) classes() classReader { return classReader{r} }

// classType is the class itself, with its static members.
func (r classReader) classType(class *syntax.Node) *Type {
	return remembered(r.Resolver, r.values, class, func() *Type {
		t := r.object(class.Name, class.File.Path, func(shape *Shape) {
			if class.Left != nil {
				r.inherit(shape, r.TypeOf(class.Left.Left))
			}
			r.addMembers(shape, class.Name, class.Items, syntax.Static, nil)
			r.addAssigned(shape, class)
		})
		t.Kind = Class
		t.instance = func(types []*Type) *Type { return r.instanceType(class, types) }
		t.Signatures = r.constructors(class)
		return t
	})
}

func constructorsOf(class *syntax.Node) []*syntax.Node {
	var functions []*syntax.Node
	for _, member := range class.Items {
		if member.Name == "constructor" && member.Has(syntax.Method) {
			functions = append(functions, member.Right)
		}
	}
	return functions
}

func (r classReader) constructors(class *syntax.Node) []*Signature {
	if own := constructorsOf(class); len(own) > 0 {
		return r.function(own, nil).Signatures
	}
	if class.Left == nil {
		return nil
	}
	if base := r.TypeOf(class.Left.Left); base.Is(Class) {
		return base.Signatures
	}
	return nil
}

// Instance is the type of a class's objects.
func (r *Resolver) Instance(class *syntax.Node) *Type { return r.classes().instanceType(class, nil) }

// instanceType takes in the interfaces that merge with the class.
func (r classReader) instanceType(class *syntax.Node, types []*Type) *Type {
	declarations := class.Lookup(class.Name, syntax.AsType)
	if !slices.Contains(declarations, class) {
		declarations = []*syntax.Node{class}
	}
	return r.namedType(declarations, types)
}

// Base is the type that a class's objects inherit from.
func (r *Resolver) Base(class *syntax.Node) *Type { return r.classes().baseType(class, nil) }

func (r classReader) baseType(class *syntax.Node, given arguments) *Type {
	if class == nil || class.Left == nil {
		return nil
	}
	base := r.TypeOf(class.Left.Left)
	if !base.Is(Class) {
		return r.builtIns().libraryBase(class.Left, given)
	}
	return base.instance(r.evaluateAll(class.Left.Generics, given))
}

func (r classReader) addClass(shape *Shape, class *syntax.Node, given arguments) {
	if class.Left != nil {
		r.inherit(shape, r.baseType(class, given))
	}
	r.addMembers(shape, class.Name, class.Items, 0, given)
	for _, constructor := range constructorsOf(class) {
		for _, param := range constructor.Params {
			if param.Has(syntax.Field) {
				shape.add(&Member{
					Name: param.Left.Name, Owner: class.Name, File: class.File.Path,
					IsOptional: param.Has(syntax.Optional), IsPrivate: param.Has(syntax.Private),
					typ: lazily(r.Resolver, func() *Type { return r.evaluate(param.Type, given) }),
				})
			}
		}
	}
	r.addAssigned(shape, class)
}

// dynamicWords are those with which JavaScript gives objects members that no declaration shows.
var dynamicWords = map[string]bool{
	"assign": true, "prototype": true, "defineProperty": true, "defineProperties": true, "setPrototypeOf": true, "Proxy": true,
}

// addAssigned adds what a class of JavaScript has only because its file assigns it.
func (r classReader) addAssigned(shape *Shape, class *syntax.Node) {
	if class.File.IsTyped {
		return
	}
	tokens := class.File.Source.Tokens
	r.steps += len(tokens) / 16
	if r.isSpent() {
		shape.IsOpen = true
		return
	}
	for i := 1; i < len(tokens); i++ {
		// An object that is passed on, or indexed, may get anything.
		isHandedOver := tokens[i-1].Text == "this" && tokens[i].Text == "[" || i > 1 && tokens[i-2].Text == "(" && tokens[i-1].Text == "this" && tokens[i].Text == ","
		shape.IsOpen = shape.IsOpen || isHandedOver || dynamicWords[tokens[i].Text]
	}
	for name := range class.File.Assigned() {
		shape.add(&Member{Name: name, Owner: class.Name, File: class.File.Path, IsOptional: true, typ: lazily(r.Resolver, func() *Type { return r.assignedType(class, name) })})
	}
}

// assignedType is that of the value which a class gives a field, if it gives it only one.
func (r classReader) assignedType(class *syntax.Node, name string) *Type {
	var values []*syntax.Node
	class.Walk(func(n *syntax.Node) bool {
		r.steps++
		if n.Is(syntax.Assign) && n.Left.Is(syntax.Member) && n.Left.Name == name {
			values = append(values, n)
		}
		return !r.isSpent()
	})
	if len(values) != 1 || !values[0].Left.Left.Is(syntax.This) {
		return nil
	}
	return widened(r.TypeOf(values[0].Right))
}

// thisType is known in the members of a class.
func (r classReader) thisType(this *syntax.Node) *Type {
	member := ThisMember(this)
	switch {
	case member == nil:
		return nil
	case member.Has(syntax.Static) || member.Kind == syntax.Block:
		return r.classType(member.Parent)
	}
	return r.Instance(member.Parent)
}

// ThisMember returns the member of a class whose "this" is meant at a node, or nil.
func ThisMember(at *syntax.Node) *syntax.Node {
	for ; at.Parent != nil; at = at.Parent {
		if at.Parent.Kind == syntax.Class {
			return at
		}
		if at.Kind != syntax.Function || at.Has(syntax.Arrow) {
			continue
		}
		declaresThis := len(at.Params) > 0 && at.Params[0].Left.Name == "this"
		if declaresThis || !at.Parent.Has(syntax.Method) || !at.Parent.Parent.Is(syntax.Class) {
			return nil
		}
	}
	return nil
}

func (r classReader) superType(super *syntax.Node) *Type {
	member := ThisMember(super)
	switch {
	case member == nil || member.Parent.Left == nil:
		return nil
	case member.Has(syntax.Static), super.Parent.Is(syntax.Call):
		return r.TypeOf(member.Parent.Left.Left)
	}
	return r.Base(member.Parent)
}
