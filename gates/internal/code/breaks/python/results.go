package python

import (
	"slices"

	"gitgm/gates/internal/code/breaks/checker"
	"gitgm/gates/internal/code/breaks/python/syntax"
)

var isCoroutineMember = words(`__await__ __name__ __qualname__ close cr_await cr_code cr_frame cr_running send throw`)

// misuse reports a value that is not of the kind which its use needs. It is named after the declaration that gave it last.
func (r *review) misuse(v value, line int, c context) {
	if c.expects("TypeError") {
		return
	}
	for _, s := range v.steps() {
		if v.class == nil || v.kind != instance || s.name != v.class.name() {
			r.report(checker.Mismatch, line, s.name, v)
			return
		}
	}
}

// needsResult checks that what is used as a result is no coroutine that nothing awaits.
func (r *review) needsResult(e *syntax.Expr, c context) {
	v := c.valueOf(e)
	if v.kind == coroutine && !c.expects("TypeError") {
		r.report(checker.Mismatch, e.Line, v.function.symbol(), v)
	}
}

// await checks that what is awaited is not the plain result of a function that is not async.
func (r *review) await(e *syntax.Expr, c context) {
	if !e.X.Is(syntax.Call) || c.expects("TypeError") {
		return
	}
	callee := c.valueOf(e.X.X)
	if callee.kind == function && !slices.ContainsFunc(c.valueOf(e.X).options(), value.mayBeAwaited) {
		r.report(checker.Mismatch, e.Line, callee.function.symbol(), callee)
	}
}

func (v value) mayBeAwaited() bool {
	if v.kind == instance {
		return v.class.is(opaque) && !v.class.is(typedDict) || v.class.defines("__await__")
	}
	return v.kind != none && v.builtinType() == ""
}

// entering checks that a "with" is async just if its context manager is.
func (r *review) entering(item *syntax.Expr, isAsync bool, c context) {
	if item.Is(syntax.As) {
		item = item.X
	}
	r.needsResult(item, c)
	if !item.Is(syntax.Call) || c.valueOf(item).kind != manager {
		return
	}
	callee := c.valueOf(item.X).notNone()
	if callee.kind == function && callee.function.owner.Async != isAsync && !c.expects("TypeError") {
		r.report(checker.Mismatch, item.Line, callee.function.symbol(), callee)
	}
}

// unpacking checks that a value has as many items as there are targets.
func (r *review) unpacking(target *syntax.Expr, v value, c context) {
	if !target.IsSequence() || c.expects("ValueError") {
		return
	}
	v = v.notNone()
	count := len(v.parts)
	switch {
	case v.kind == instance && v.class.is(namedTuple):
		count = len(v.class.fields())
	case v.kind == instance && v.class.isDataclass() && !v.class.is(opaque|constructed) && !v.class.defines("__iter__") && !v.class.defines("__getitem__"):
		count = -1
	case v.kind == coroutine, v.builtinType() == "int", v.builtinType() == "bool":
		count = -1
	case v.kind != tuple:
		return
	}
	isFit := count == len(target.Items) || hasStar(target.Items) && count >= len(target.Items)-1
	if !isFit {
		r.misuse(v, target.Line, c)
	}
}
