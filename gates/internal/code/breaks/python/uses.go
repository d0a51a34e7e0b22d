package python

import (
	"slices"

	"gitgm/gates/internal/code/breaks/checker"
	"gitgm/gates/internal/code/breaks/python/syntax"
)

func (r *review) exprs(list []*syntax.Expr, c context) {
	for _, e := range list {
		r.expr(e, c)
	}
}

func (r *review) expr(e *syntax.Expr, c context) {
	if e == nil {
		return
	}
	switch e.Kind {
	case syntax.Lambda:
		r.lambda(e, c)
		return
	case syntax.Comprehension:
		r.comprehension(e, c)
		return
	case syntax.As:
		r.expr(e.X, c)
		r.target(e.Items[0], c)
		return
	case syntax.Formatted:
		r.exprs(r.fieldsOf(e), c)
	case syntax.Name:
		r.name(e, c)
	case syntax.Attribute:
		r.read(e, c)
	case syntax.Subscript:
		r.subscript(e, c)
	case syntax.Call:
		r.call(e, c)
	case syntax.Await:
		r.await(e, c)
	case syntax.Operation:
		for _, operand := range e.Items {
			r.needsResult(operand, c.unless(e.Text == "or" || e.Text == "and" || e.Text == "is"))
		}
	case syntax.Dict, syntax.Set:
		r.doubledKeys(e)
	}
	r.expr(e.X, c)
	r.exprs(e.Items, c)
}

// unless makes a context in which a value of the wrong type is no fault.
func (c context) unless(isFine bool) context {
	if isFine {
		c.expected = []string{"TypeError"}
	}
	return c
}

func (r *review) lambda(e *syntax.Expr, c context) {
	inside := context{scope: c.inner(), isTypeOnly: c.isTypeOnly, expected: c.expected}
	r.exprs(e.Items, c)
	for _, param := range e.Params {
		binder{scope: inside.scope}.add(param.Name, nil)
	}
	r.expr(e.X, inside)
}

func (r *review) comprehension(e *syntax.Expr, c context) {
	for _, item := range e.Items {
		if !item.Is(syntax.Loop) {
			r.expr(item, c)
			continue
		}
		r.expr(item.X, c)
		r.needsResult(item.X, c)
		r.unpacking(item.Items[0], c.valueOfIf(item.Items[0].IsSequence(), item.X).element(), c)
		c.scope = c.afterLoop(item)
	}
	r.expr(e.X, c)
}

// annotation checks the names in a type, also where it is written as a string.
func (r *review) annotation(e *syntax.Expr, c context) {
	c.isTypeOnly = true
	switch {
	case e == nil:
	case e.Kind == syntax.String:
		r.annotation(syntax.ParseExpr(e.Text, e.Line), c)
	case e.Kind == syntax.Subscript && e.Word() == "Literal":
		r.expr(e, c)
	case e.Kind == syntax.Subscript && e.Word() == "Annotated" && len(e.Items) > 0:
		r.expr(e.X, c)
		r.annotation(e.Items[0], c)
		r.exprs(e.Items[1:], c)
	case e.Kind == syntax.Subscript, e.Kind == syntax.Operation, e.IsSequence():
		r.expr(e.X, c)
		for _, item := range e.Items {
			r.annotation(item, c)
		}
	default:
		r.expr(e, c)
	}
}

func (r *review) name(use *syntax.Expr, c context) {
	if c.expects("NameError", "UnboundLocalError") {
		return
	}
	holder := c.holder(use)
	if holder != nil {
		if !c.isTypeOnly && !holder.hasRun(use, c) {
			r.report(checker.Unresolved, use.Line, use.Text, value{}.via(use.Text, r.module))
		}
		return
	}
	found := c.lookup(use)
	if found.presence == absent {
		r.report(checker.Unresolved, use.Line, use.Text, found.value)
	}
}

// hasRun reports whether one of the scope's bindings of a name can have been made when a use is reached.
func (s *scope) hasRun(use *syntax.Expr, c context) bool {
	followsOrder := s == c.scope && !c.inLoop
	isBound := slices.ContainsFunc(s.bindingsOf(use.Text), func(b *binding) bool {
		// "x += 1" needs another binding.
		onlyUpdates := b.isA(syntax.Assign) && b.stmt.Text != "" && b.stmt.Text != "type"
		return !b.isTypeOnly && (!onlyUpdates || s.isClass()) && (!followsOrder || b.line <= use.Line)
	})
	if isBound || s.parent != nil {
		return isBound
	}
	return isBuiltin(use.Text) || isImplicit(use.Text) || len(s.bindingsOf("*")) > 0 || s.module.isOpen()
}

func (r *review) subscript(e *syntax.Expr, c context) {
	r.needsResult(e.X, c)
	if len(e.Items) != 1 || !e.Items[0].Is(syntax.String) || c.expects("KeyError") {
		return
	}
	key := e.Items[0]
	owner := c.valueOf(e.X).notNone()
	if owner.kind == classValue && owner.class.is(enumeration) && owner.class.isChangedWith(key.Text) {
		r.attribute(owner, key, c)
	}
	if owner.kind != instance {
		return
	}
	switch class := owner.class; {
	case !class.is(typedDict):
		// A function that gave a dict gives an object now.
		if !class.is(opaque|constructed|namedTuple) && !class.defines("__getitem__") && !r.mayGain(owner, "__getitem__") {
			r.misuse(owner, e.Line, c)
		}
	case class.hasKnownFields() && !class.defines(key.Text):
		r.report(checker.Unresolved, key.Line, checker.Symbol(class.name(), key.Text), class.trail().after(owner).via(key.Text, class.scope.module))
	}
}
