package types

import (
	"gitgm/gates/internal/code/breaks/javascript/syntax"
	"gitgm/gates/internal/code/source"
)

// isFrozen reports whether a literal stands under "as const".
func isFrozen(n *syntax.Node) bool {
	at := n.Parent
	for at.Is(syntax.Object) || at.Is(syntax.Array) || at.Is(syntax.Property) {
		at = at.Parent
	}
	return at.Is(syntax.Cast) && at.Has(syntax.Const)
}

func (r *Resolver) arrayValue(n *syntax.Node) *Type {
	if len(n.Items) == 1 && n.Items[0].Is(syntax.Spread) {
		return holding(Array, iterated(r.TypeOf(n.Items[0].Left)))
	}
	if len(n.Items) == 0 || !isFrozen(n) {
		return holding(Array, nil)
	}
	return r.listedValues(n)
}

// listedValues is the type of an array that holds only what its literal lists.
func (r *Resolver) listedValues(n *syntax.Node) *Type {
	var elements []*Type
	for _, item := range n.Items {
		elements = append(elements, r.TypeOf(item))
	}
	return holding(Array, unionOf(elements...))
}

func (r *Resolver) objectValue(n *syntax.Node) *Type {
	owner := n.Owner()
	return r.object(owner, n.File.Path, func(shape *Shape) {
		for _, item := range n.Items {
			if item.Kind == syntax.Spread {
				r.spread(shape, r.TypeOf(item.Left))
				continue
			}
			name, isKnown := r.KeyOf(item)
			if !isKnown {
				shape.IsOpen = true
				continue
			}
			shape.add(&Member{Name: name, Owner: owner, File: n.File.Path, typ: lazily(r, func() *Type { return r.propertyValue(item) })})
		}
		shape.IsOpen = shape.IsOpen || !n.File.IsTyped && mayGrow(n)
	})
}

// spread adds an object's members to a literal's. What cannot be seen may replace any that the literal has.
func (r *Resolver) spread(shape *Shape, from *Type) {
	added := from.Shape()
	r.steps += len(shape.Names) + len(added.Names)
	shape.IsOpen = shape.IsOpen || added.IsOpen || r.isSpent()
	if r.isSpent() {
		return
	}
	for _, name := range shape.Names {
		if added.IsOpen {
			shape.add(both(shape.Members[name], shape.Members[name]))
		}
	}
	for _, name := range added.Names {
		shape.add(both(shape.Members[name], added.Members[name]))
	}
}

func (r *Resolver) propertyValue(property *syntax.Node) *Type {
	switch {
	case property.Has(syntax.Getter | syntax.Setter), !property.File.IsTyped && property.File.Assigned()[property.Name]:
		return nil
	case isFrozen(property):
		return r.TypeOf(property.Right)
	}
	return widened(r.TypeOf(property.Right))
}

// mayGrow reports whether an object of JavaScript may get more members than its literal has.
// It is taken as whole if it is returned or exported at once, or if it is a constant of its file that is only read.
func mayGrow(object *syntax.Node) bool {
	holder := object.Parent
	for holder.Is(syntax.Property) || holder.Is(syntax.Object) || holder.Is(syntax.Call) {
		holder = holder.Parent
	}
	switch holder.Kind {
	case syntax.Return, syntax.Function, syntax.ExportDefault:
		return false
	case syntax.Assign:
		return object != object.File.CommonJS().Whole
	case syntax.Declarator:
		return holder.Parent.Parent != object.File.Root || object.File.Changed()[holder.Left.Name]
	}
	return true
}

// Given is the members that a literal has, or the props that an element passes.
// In a strict project, a spread does not give those that may be absent from it.
func (r *Resolver) Given(literal *syntax.Node, isStrict bool) *Shape {
	given := &Shape{Members: map[string]*Member{}}
	if len(literal.Params) > 0 {
		given.add(&Member{Name: "children"})
	}
	for _, item := range literal.Items {
		if item.Kind == syntax.Spread {
			spread := r.TypeOf(item.Left)
			if isStrict {
				spread = r.withoutAbsent(spread)
			}
			r.inherit(given, spread)
			continue
		}
		name, isKnown := r.KeyOf(item)
		// A number may stand for a member of an enum.
		isNumber := len(item.Tokens) > 0 && item.Tokens[0].Kind == source.Number
		given.IsOpen = given.IsOpen || !isKnown || isNumber || !item.Is(syntax.Property)
		given.add(&Member{Name: name})
	}
	if literal.Is(syntax.Element) {
		component := r.TypeOf(literal.Left).only()
		given.IsOpen = given.IsOpen || component != nil && component.Node != nil && component.Node.File.Assigned()["defaultProps"]
	}
	return given
}

// withoutAbsent keeps the members that a value surely has. Its shape is closed even if none is left.
func (r *Resolver) withoutAbsent(t *Type) *Type {
	whole := t.Shape()
	r.steps += len(whole.Names)
	kept := &Shape{Members: map[string]*Member{}, IsOpen: whole.IsOpen}
	for _, name := range whole.Names {
		if !whole.Members[name].MayBeAbsent {
			kept.add(whole.Members[name])
		}
	}
	return &Type{Kind: Object, shape: func() *Shape { return kept }}
}
