package python

import (
	"slices"

	"gitgm/gates/internal/code/breaks/checker"
	"gitgm/gates/internal/code/breaks/python/syntax"
)

func (r *review) call(call *syntax.Expr, c context) {
	r.doubledKeywords(call)
	callee := c.valueOf(call.X).notNone()
	if callee.kind == library {
		r.libraryCallee(callee, call, c)
	}
	switch {
	case isPatch(call, callee):
		r.patch(call, c)
	case call.Word() == "assert_never" && len(call.Items) == 1:
		r.exhaustive(call.Items[0], call.Line, c)
	case callee.kind == library && len(call.Items) > 0:
		r.libraryCall(callee.name, call, c)
	case callee.kind == moduleValue:
		r.moduleCallee(callee.module, call, c)
	case callee.builtinType() != "":
		r.misuse(callee, call.Line, c)
	case callee.kind == classValue && callee.isExact && !c.expects("TypeError"):
		r.instantiation(callee.class, call.Line)
	}
	r.arguments(callee.signature(), call.Items, call.Line, c)
}

// libraryCall checks the functions that hand their other arguments on to their first.
func (r *review) libraryCall(name string, call *syntax.Expr, c context) {
	first := call.Items[0]
	rest := call.Items[1:]
	andMore := func() []*syntax.Expr { return append(slices.Clip(rest), &syntax.Expr{Kind: syntax.Star}) }
	switch name {
	case "importlib.import_module":
		if len(rest) == 0 {
			r.importByName(first, c)
		}
	case "asyncio.to_thread":
		r.arguments(c.valueOf(first).signature(), rest, call.Line, c)
	case "functools.partial":
		r.arguments(c.valueOf(first).signature(), andMore(), call.Line, c)
	case "dataclasses.replace":
		record := c.valueOf(first).notNone()
		if record.kind == instance && record.class.isDataclass() {
			r.arguments(record.class.recordSignature(record), andMore(), call.Line, c)
		}
	}
}

// arguments checks a call against a signature, which may be nil.
func (r *review) arguments(s *signature, arguments []*syntax.Expr, line int, c context) {
	if s == nil || c.expects("TypeError") || s.record != nil && c.expects("ValidationError", "ValueError") {
		return
	}
	f := s.fit(arguments)
	fits := !f.hasTooMany && (s.record != nil || len(f.strays)+len(f.missing) == 0)
	origin := s.origin
	for _, p := range s.params {
		argument := f.given[p.name]
		if argument == nil || p.annotation == nil {
			continue
		}
		wanted := p.scope.typeOf(p.annotation).after(s.origin)
		if wanted.kind != unknown && !c.expects("raises", "assertRaises") {
			given := c.valueOf(argument)
			if isPlainlyUnfit(argument, given, wanted) && c.passedValue(argument).kind != unknown {
				fits = false
				origin = origin.after(given)
			}
			r.variantsFit(argument, wanted, c)
		}
		r.suits(argument, wanted, c)
	}
	switch {
	case s.record == nil && len(f.strays) > 0:
		r.report(checker.Mismatch, line, s.symbol+"("+f.strays[0].Text+"=)", s.origin)
	case !fits:
		r.report(checker.Mismatch, line, s.symbol, origin)
	}
	if s.record == nil {
		return
	}
	for _, stray := range f.strays {
		r.report(checker.Unresolved, stray.Line, checker.Symbol(s.symbol, stray.Text), s.origin.via(stray.Text, s.record.scope.module))
	}
	// A field that is renamed is told of once.
	if len(f.strays) == 0 {
		for _, field := range f.missing {
			r.report(checker.Incomplete, line, checker.Symbol(field.scope.owner.Text, field.name), s.origin.via(field.name, field.scope.module))
		}
	}
}

// suits checks a value that is passed, returned or assigned as a TypedDict or as a protocol.
func (r *review) suits(e *syntax.Expr, wanted value, c context) {
	wanted = wanted.notNone()
	switch {
	case wanted.kind == collection && (e.IsSequence() || e.Is(syntax.Set)):
		for _, item := range e.Items {
			r.suits(item, wanted.element(), c)
		}
	case wanted.kind == mapping && e.Is(syntax.Dict):
		for _, item := range e.Items {
			if item.Is(syntax.Pair) {
				r.suits(item.Items[0], wanted.parts[1].after(wanted), c)
			}
		}
	case wanted.kind != instance:
	case wanted.class.is(typedDict) && e.Is(syntax.Dict):
		r.arguments(wanted.class.recordSignature(wanted), asKeywords(e), e.Line, c)
	case wanted.class.isProtocol():
		r.conformance(c.valueOf(e).notNone(), wanted.class, e.Line)
	}
}

// asKeywords turns the items of a dict into arguments. A key that is computed may be any.
func asKeywords(dict *syntax.Expr) []*syntax.Expr {
	var arguments []*syntax.Expr
	for _, item := range dict.Items {
		argument := &syntax.Expr{Kind: syntax.Star}
		if item.Is(syntax.Pair) && item.X.Is(syntax.String) {
			argument = &syntax.Expr{Kind: syntax.Keyword, Line: item.Line, Text: item.X.Text, X: item.Items[0]}
		}
		arguments = append(arguments, argument)
	}
	return arguments
}
