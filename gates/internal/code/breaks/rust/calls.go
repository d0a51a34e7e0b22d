package rust

import (
	"strings"

	"gitgm/gates/internal/code/breaks/rust/internal/syntax"
)

// callee is a function, or a struct or variant that is called like one.
type callee struct {
	definition
	// self is the type whose member it is, as far as that is known.
	self *typ
	// receiver is the value before the dot, or nil.
	receiver *value
	line     int
}

// signature is what a call is held to.
type signature struct {
	setting setting
	// params holds nil for one whose type is not written.
	params []*syntax.Type
	origin *origin
}

func (c callee) signature() signature {
	owner := ownerName(c.owner)
	result := signature{setting: settingOf(c.definition, c.self).with(c.item, nil), origin: originOf(c.definition, owner)}
	if c.item.Receiver != syntax.NoReceiver && c.receiver == nil {
		result.params = append(result.params, nil)
	}
	for _, param := range c.item.Params {
		result.params = append(result.params, param.Type)
	}
	for _, field := range c.item.MemberList() {
		result.params = append(result.params, field.Type)
	}
	return result
}

// isCallable reports whether what a call is held to can be told.
func (c callee) isCallable() bool {
	for _, field := range c.item.MemberList() {
		if field.Condition != "" {
			return false
		}
	}
	return !c.item.IsRewritten
}

// call reads the arguments at hand, and gives the result.
func (w *walker) call(c callee) value {
	if !c.isCallable() {
		w.arguments(nil)
		return value{}
	}
	sig := c.signature()
	wanted := make([]*typ, len(sig.params))
	for i, param := range sig.params {
		wanted[i] = w.typeOf(sig.setting, param)
	}
	args, isCounted := w.arguments(wanted)
	lacksReceiver := c.receiver != nil && c.item.Receiver == syntax.NoReceiver
	isUnit := c.item.Kind != syntax.Function && c.item.Shape == syntax.Unit
	if isCounted && len(args) != len(wanted) || lacksReceiver || isUnit {
		w.mismatch(sig.origin, c.line)
		return value{}
	}
	result := value{origin: sig.origin, line: c.line}
	if c.isLibrary() && c.receiver != nil {
		result.origin = c.receiver.origin
	}
	for i, arg := range args {
		if !isCounted {
			break
		}
		w.checkArgument(expectation{wanted[i], result.origin}, arg)
		isInferred := w.infer(sig, sig.params[i], arg)
		if isInferred && c.isLibrary() && c.receiver == nil {
			result.origin = w.settle(arg).origin
		}
	}
	// Given a range, these return a slice.
	if c.self.isNamed("slice") && strings.HasPrefix(c.item.Name, "get") && (len(args) == 0 || !args[0].typ.isPosition()) {
		return value{}
	}
	result.typ = w.callResult(c, sig.setting)
	return result
}

// checkArgument blames the callee first, where expect blames the value.
func (w *walker) checkArgument(want expectation, arg value) {
	w.noteUnfit(want.typ, arg, want.origin.and)
}

// infer takes an argument's type for a parameter that is declared as a bare type parameter.
func (w *walker) infer(sig signature, param *syntax.Type, arg value) (isInferred bool) {
	if param == nil || !param.Path.IsBare() || !sig.setting.isGeneric(param.Path) || sig.setting.generics[param.Path.Last()] != nil {
		return false
	}
	t := w.settle(arg).typ
	if t.has(never) {
		return false
	}
	sig.setting.generics[param.Path.Last()] = t
	return true
}

func (w *walker) callResult(c callee, s setting) *typ {
	if c.item.Kind == syntax.Function {
		return w.resultOf(s, c.item)
	}
	result := constructed(c.definition)
	for _, generic := range result.item.Generics {
		result.args = append(result.args, s.generics[generic.Name])
	}
	return result
}

// constructed is the type of a struct or a variant, with unknown arguments.
func constructed(d definition) *typ {
	if d.item.Kind == syntax.Variant {
		d = definition{item: d.owner, home: d.home}
	}
	return &typ{kind: named, definition: d}
}

// declaredResult is the type after a function's arrow.
func (p *project) declaredResult(s setting, function *syntax.Item) *typ {
	if function.Type == nil {
		return unit
	}
	return p.typeOf(s, function.Type)
}

// resultOf is the type of a call.
func (p *project) resultOf(s setting, function *syntax.Item) *typ {
	if function.IsAsync {
		return &typ{kind: future, args: []*typ{p.declaredResult(s, function)}}
	}
	return p.declaredResult(s, function)
}

// arguments reads those of a call. They are not counted if a cfg may leave one out.
func (w *walker) arguments(wanted []*typ) (args []value, isCounted bool) {
	isCounted = true
	w.nested(func() {
		w.List(func() {
			// A macro may take a pattern, which looks like a call.
			if w.Attributes().Condition != "" || w.inForeignMacro && w.Is("..") {
				isCounted = false
			}
			if w.Is("move") {
				w.Skip()
			}
			if w.Is("|", "||") && len(args) < len(wanted) {
				args = append(args, w.closure(wanted[len(args)]))
			} else {
				args = append(args, w.expression())
			}
		})
	})
	return args, isCounted
}
