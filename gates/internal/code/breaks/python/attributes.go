package python

import (
	"cmp"
	"slices"

	"gitgm/gates/internal/code/breaks/checker"
	"gitgm/gates/internal/code/breaks/python/syntax"
)

// read checks an attribute whose value is used.
func (r *review) read(e *syntax.Expr, c context) {
	r.needsResult(e.X, c.unless(isCoroutineMember(e.Text)))
	owner := c.valueOf(e.X)
	switch {
	case owner.kind == library:
		r.libraryAttribute(owner, e, c)
	case owner.kind == function:
		r.functionAttribute(owner, e, c)
	case owner.notNone().kind != unknown:
		r.attribute(owner, e, c)
	case owner.kind == union && r.isChangedIn(r.module.path, e.Text):
		r.attributeOfUnion(c.passedValue(e.X), e, c)
	case r.focus.Whole && r.isChangedIn(r.module.path, e.Text):
		// A side is read whole. If the other side gives the value a type, this use is as sound as it was: it may mean a subclass.
		r.faults = append(r.faults, checker.Fault{Kind: checker.Unresolved, Line: e.Line, Symbol: spelledUse(e), Unsure: true})
	}
}

// spelledUse writes an attribute as the code has it, less any arguments. It gives "" for one of self.
func spelledUse(e *syntax.Expr) string {
	switch {
	case !e.Is(syntax.Attribute), e.X.Dotted() == "self", e.X.Dotted() == "cls", e.X.Word() == "super":
		return ""
	case e.X.Is(syntax.Call):
		return e.X.Word() + "()." + e.Text
	case e.X.Is(syntax.Subscript):
		return e.X.Word() + "[]." + e.Text
	}
	return e.Dotted()
}

// attributeOfUnion checks for one member of a union that has lost an attribute, or is new and lacks it.
// If several lack it, the code knows which it has.
func (r *review) attributeOfUnion(whole value, e *syntax.Expr, c context) {
	lacking := slices.DeleteFunc(slices.Clone(whole.parts), func(option value) bool { return option.attribute(e.Text).presence != absent })
	if whole.kind != union || len(lacking) != 1 || lacking[0].kind != instance {
		return
	}
	class := lacking[0].class
	if class.isChangedWith(e.Text) || len(r.changedWith(class.name())) > 0 {
		r.attribute(lacking[0].after(whole), e, c)
	}
}

// attribute checks the member that a use names: an attribute, a key of an enum, or a keyword in a pattern.
func (r *review) attribute(owner value, use *syntax.Expr, c context) {
	name := use.Text
	line := use.Line
	if c.expects("AttributeError") {
		return
	}
	owner = owner.notNone()
	if owner.hasOtherBuiltinType(name) {
		r.misuse(owner, line, c)
		return
	}
	found := owner.attribute(name)
	if owner.kind == moduleValue && !c.isTypeOnly && owner.module.hasForTypesOnly(name) {
		found = member{value{}.via(name, owner.module), absent}
	}
	if found.presence != absent || r.module.storesOn(owner.class, name) {
		return
	}
	if owner.kind == moduleValue {
		r.report(checker.Unresolved, line, name, found.value)
		return
	}
	isLost := owner.class.isChangedWith(name)
	// Code often knows which class stands behind an interface, so only what the interface has lost counts.
	isInterface := !owner.isExact && owner.class.is(abstract)
	if isInterface && !isLost || r.mayGain(owner, name) {
		return
	}
	symbol := checker.Symbol(owner.class.name(), name)
	if !isLost && !owner.isExact {
		symbol = cmp.Or(spelledUse(use), symbol)
	}
	r.report(checker.Unresolved, line, symbol, found.value)
}

// written checks an attribute that is assigned from outside. Any may be added so, and so only one that the class has lost counts.
func (r *review) written(e *syntax.Expr, c context) {
	if len(r.changedWith(e.Text)) == 0 || c.expects("AttributeError", "ValueError", "raises", "assertRaises") {
		return
	}
	owner := c.valueOf(e.X).notNone()
	if owner.kind != instance || !owner.class.isChangedWith(e.Text) || owner.class.defines("__setattr__") {
		return
	}
	found := owner.attribute(e.Text)
	if found.presence == absent && !r.mayGain(owner, e.Text) {
		r.report(checker.Unresolved, e.Line, checker.Symbol(owner.class.name(), e.Text), found.value)
	}
}
