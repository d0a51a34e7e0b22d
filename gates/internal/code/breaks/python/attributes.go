package python

import (
	"slices"

	"gitgm/gates/internal/code/breaks/checker"
	"gitgm/gates/internal/code/breaks/python/syntax"
)

// read checks an attribute whose value is used.
func (r *review) read(e *syntax.Expr, c context) {
	r.needsResult(e.X, c.unless(isCoroutineMember(e.Text)))
	owner := c.valueOf(e.X)
	if owner.kind != union || owner.notNone().kind != unknown {
		r.attribute(owner, e.Text, e.Line, c)
		return
	}
	if len(r.changedWith(e.Text)) == 0 {
		return
	}
	whole := c.passedValue(e.X)
	lacking := slices.DeleteFunc(slices.Clone(whole.parts), func(option value) bool { return option.attribute(e.Text).presence != absent })
	having := slices.DeleteFunc(slices.Clone(whole.parts), func(option value) bool { return option.attribute(e.Text).presence != present })
	// Code often knows which member of a union it has, so only what one has lost counts.
	for _, option := range lacking {
		if option.kind == instance && len(having) > 0 && option.class.isChangedWith(e.Text) {
			r.attribute(option.after(whole), e.Text, e.Line, c)
		}
	}
}

func (r *review) attribute(owner value, name string, line int, c context) {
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
	// Code often knows which class stands behind an interface, so only what the interface has lost counts.
	isInterface := !owner.isExact && owner.class.is(abstract)
	if (!isInterface || owner.class.isChangedWith(name)) && !r.mayGain(owner, name) {
		r.report(checker.Unresolved, line, checker.Symbol(owner.class.name(), name), found.value)
	}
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
