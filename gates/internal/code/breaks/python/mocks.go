package python

import (
	"slices"
	"strings"

	"gitgm/gates/internal/code/breaks/checker"
	"gitgm/gates/internal/code/breaks/python/syntax"
)

// isPatch reports whether a call replaces an attribute that must be there.
func isPatch(call *syntax.Expr, callee value) bool {
	name := call.X.Dotted()
	if callee.kind == library {
		name = callee.name
	}
	name = strings.TrimSuffix(name, ".object")
	isMock := strings.HasSuffix(name, "mock.patch") || strings.HasSuffix(name, "mocker.patch") || name == "mocker.spy"
	isMonkeypatch := name == "monkeypatch.setattr" || name == "monkeypatch.delattr"
	mayCreate := call.Argument("create") != nil || call.Argument("raising").IsFalse()
	return (isMock || isMonkeypatch) && !mayCreate && len(call.Items) > 0
}

// patch checks what a test replaces, which it names in a string, and what it puts in its place.
func (r *review) patch(call *syntax.Expr, c context) {
	var original value
	target := call.Items[0]
	rest := call.Items[1:]
	switch {
	case target.Is(syntax.String):
		original = r.patchedPath(target, c)
	case len(rest) > 0 && rest[0].Is(syntax.String) && !isBuiltin(rest[0].Text):
		owner := c.valueOf(target).notNone()
		r.attribute(owner, rest[0], c)
		original = owner.attribute(rest[0].Text).value
		rest = rest[1:]
	}
	if original.kind != function {
		return
	}
	if len(rest) > 0 {
		r.fake(rest[0], original, c)
	}
	r.fake(call.Argument("new"), original, c)
	// A mock is no method, so it hands its side effect no self.
	if call.Argument("autospec") == nil {
		original.isBound = original.function.class() != nil && !hasDecorator(original.function.owner, "staticmethod")
		r.fake(call.Argument("side_effect"), original, c)
	}
}

// patchedPath follows a target such as "app.mail.Sender.send".
func (r *review) patchedPath(target *syntax.Expr, c context) value {
	names := strings.Split(target.Text, ".")
	top := r.locate(r.module, names[0])
	var found member
	switch {
	case top.module != nil:
		found.value = value{kind: moduleValue, module: top.module}
	case top.gone != nil:
		found = member{value{}.viaFiles(top.gone), absent}
	}
	for _, name := range names[1:] {
		if found.presence == absent {
			break
		}
		// A builtin can be patched in any module.
		if isBuiltin(name) && found.kind == moduleValue {
			return value{}
		}
		found = found.attribute(name)
	}
	if found.presence == absent && !c.expects("AttributeError") {
		r.report(checker.Unresolved, target.Line, target.Text, found.value)
	}
	return found.value
}

// fake checks that a function or a lambda takes the new arguments of the one that it replaces. The expression may be nil.
func (r *review) fake(e *syntax.Expr, original value, c context) {
	var own *signature
	switch {
	case e.Is(syntax.Lambda):
		own = &signature{params: parametersOf(e.Params, false, nil)}
	case e.Is(syntax.Name) && c.valueOf(e).kind == function:
		own = c.valueOf(e).signature()
	}
	if r.missesNewArgument(own, original) {
		r.report(checker.Mismatch, e.Line, original.function.symbol(), original)
	}
}

// missesNewArgument reports whether a stand-in for a function cannot take an argument that a side has added, and passes.
// A stand-in often leaves out the optional parameters that its test never needs.
func (p *project) missesNewArgument(standIn *signature, original value) bool {
	wanted := original.signature()
	if standIn == nil || wanted == nil || standIn.has(syntax.Kwargs) && standIn.has(syntax.Args) {
		return false
	}
	isOneShort := len(standIn.positional()) < len(wanted.positional()) && !standIn.has(syntax.Args)
	return slices.ContainsFunc(wanted.params, func(param parameter) bool {
		isLacking := !standIn.takes(param.name) && !standIn.has(syntax.Kwargs) && (isOneShort || param.kind == syntax.KeywordOnly)
		if !isLacking || param.kind == syntax.Args || param.kind == syntax.Kwargs || !p.isChangedIn(original.function.module.path, param.name) {
			return false
		}
		return param.isRequired && len(standIn.params) < len(wanted.required()) || p.isPassed(param.name, original.function.owner.Text)
	})
}

type passedKey struct{ keyword, function string }

// isPassed reports whether changed code, other than a test, gives a keyword to a function of some name.
func (p *project) isPassed(keyword, function string) bool {
	return checker.Remember(p.tree, passedKey{keyword, function}, func() bool {
		isFound := false
		for _, file := range p.changedWith(keyword) {
			m := p.moduleAt(file)
			if testRank(file) == 0 && m.mentions(function+"(") {
				syntax.Inspect(m.scope().body(), func(e *syntax.Expr) { isFound = isFound || e.Word() == function && e.Argument(keyword) != nil })
			}
		}
		return isFound
	})
}
