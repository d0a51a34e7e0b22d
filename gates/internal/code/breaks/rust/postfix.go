package rust

import (
	"strconv"
	"strings"

	"gitgm/gates/internal/code/breaks/checker"
	"gitgm/gates/internal/code/breaks/rust/internal/syntax"
	"gitgm/gates/internal/code/source"
)

// postfix reads the calls, fields, indexes and "?" after an operand.
func (w *walker) postfix(v value) value {
	for {
		switch {
		case w.Take("?"):
			v = w.tried(v)
		case w.Take("."):
			v = w.selected(w.settle(v))
		case w.Is("("):
			w.arguments(nil)
			v = value{}
		case w.Is("["):
			v = w.indexed(w.settle(v))
		default:
			return v
		}
	}
}

// tried gives the value of "v?".
func (w *walker) tried(v value) value {
	var inner []value
	for _, leaf := range v.leaves() {
		switch {
		case leaf.typ.isWrapper():
			// An Option can only leave a function that gives an Option, and so for a Result.
			if w.result.typ.isPlain() && !hasSameHead(w.result.typ, leaf.typ) {
				w.mismatch(leaf.origin.and(w.result.origin), leaf.line)
			}
			leaf.typ = leaf.typ.arg(0)
			inner = append(inner, leaf)
		case leaf.typ.isPlain():
			w.mismatch(leaf.origin, leaf.line)
		}
	}
	if v.branches != nil || len(inner) == 0 {
		return value{}
	}
	return inner[0]
}

func (w *walker) indexed(list value) value {
	var index value
	w.nested(func() { w.Group(func() { index = w.expression() }) })
	isPosition := index.typ.has(integerLiteral) || index.typ.isNamed("usize")
	if !isPosition || !list.typ.peeled().isNamed("Vec", "slice") {
		return value{}
	}
	list.typ = list.typ.peeled().arg(0)
	return list
}

// selected reads what follows a dot.
func (w *walker) selected(v value) value {
	line := w.Line()
	if w.Token().Kind == source.Number {
		for position := range strings.SplitSeq(w.Skip(), ".") { // "a.0.1" has one number
			v = w.field(v, position, line)
		}
		return v
	}
	segment := syntax.Segment{Name: w.Name()}
	if w.Take("::") {
		w.GenericArgs(&segment)
		w.checkTypes(w.setting, segment.Args...)
	}
	switch {
	case w.Is("("):
		return w.methodCall(v, segment.Name, line)
	case segment.Name == "await":
		return w.awaited(v)
	}
	return w.field(v, segment.Name, line)
}

func (w *walker) awaited(v value) value {
	if v.typ.has(future) {
		v.typ = v.typ.arg(0)
		return v
	}
	// The project's own type may be a future, and so may one that a Box or a reference holds.
	if v.typ.isPlain() && !v.typ.isOwn() && !v.typ.has(reference) && !v.typ.isNamed("Box") {
		w.mismatch(v.origin, v.line)
	}
	return value{}
}

func (w *walker) field(v value, name string, line int) value {
	owner := v.typ.peeled()
	position, err := strconv.Atoi(name)
	if err == nil && owner.has(tuple) && position < len(owner.args) {
		return value{typ: owner.arg(position), origin: v.origin, line: line}
	}
	if owner.isWrapper() || owner.has(future) || owner.has(tuple) {
		w.mismatch(v.origin, line)
		return value{}
	}
	field := w.fieldOf(owner, name, w.setting.scope)
	if field.state != found {
		w.noteMissing(field, name, v.origin, line)
		return value{}
	}
	t := w.typeOf(settingOf(field.definition, field.self), field.item.Type)
	return value{typ: t, origin: originOf(field.definition, field.self.name()), line: line}
}

// noteMissing notes a member that a type surely lacks. The origin is what gave the value that type.
func (w *walker) noteMissing(m member, name string, typeOrigin *origin, line int) {
	if m.self == nil || !m.isFailure() {
		return
	}
	lacking := &origin{qualified(m.self.name(), name), []string{name, m.self.name()}, m.files}
	w.addUnresolved(lacking.and(typeOrigin).fault(checker.Unresolved, line), m.answer)
}

// noteMissingMethod is noteMissing for a call, whose receiver may have another type on each side.
//
// That an open type seems to lack a method counts only if the call was resolved on its own side. So that fault goes by the
// method's name alone, under which each call that is not resolved cancels it.
func (w *walker) noteMissingMethod(m member, name string, typeOrigin *origin, line int) {
	before := len(w.faults)
	w.noteMissing(m, name, typeOrigin, line)
	if m.isOpen && len(w.faults) > before {
		w.faults[before].Symbol = name + "()"
		w.noteUnsure(qualified(m.self.name(), name), line)
	}
	w.noteUnsure(name+"()", line)
}

func (w *walker) methodCall(receiver value, name string, line int) value {
	method := w.memberOf(receiver.typ, memberQuery{name: name, from: w.setting.scope.forMembers(), isCall: true})
	// A reference to a reference is cloned as a reference.
	isUnclear := name == "clone" && (receiver.typ.arg(0).has(reference) || !receiver.typ.isPlain())
	if method.is(syntax.Function) && !isUnclear && w.isUsable(method, line) {
		w.checkBuilt(w.setting.scope, method.answer, originOf(method.definition, ownerName(method.owner)), line)
		return w.call(callee{definition: method.definition, self: method.self, receiver: &receiver, line: line})
	}
	w.checkOutsideTrait(receiver.typ, name, line)
	if w.isWrappedWrongly(receiver.typ.peeled(), name, method) {
		w.mismatch(receiver.origin, line)
	} else {
		w.noteMissingMethod(method, name, receiver.origin, line)
	}
	w.arguments(nil)
	return value{}
}

// isWrappedWrongly reports whether a method that was not found takes a plain value for an Option or a Result, or the reverse.
func (w *walker) isWrappedWrongly(t *typ, name string, method member) bool {
	switch {
	case !t.isPlain() || method.state == found:
		return false
	case t.isWrapper() && w.isLibraryMethod(t, name):
		return false
	case t.isWrapper() || t.has(future):
		inner := w.memberOf(t.arg(0), memberQuery{name: name, from: w.setting.scope.forMembers(), isCall: true})
		isInherent := inner.state == found && inner.owner.Kind == syntax.Impl && inner.owner.Traits == nil
		isOutlined := isInherent && inner.isLibrary()
		isOtherWrappers := t.isWrapper() && wrapperMethods.Has(name)
		isInners := isInherent && !universalMembers.Has(name) && (!isOutlined || !futureMethods.Has(name))
		return (isOtherWrappers || isInners) && !w.importsTraitWith(w.setting.scope, name, func(definition) bool { return true })
	case t.isOwn():
		return wrapperMethods.Has(name) && method.state == missing && len(method.openers) == 0
	}
	return wrapperMethods.Has(name) && !t.isNamed("Box", "Arc", "Rc")
}

func (w *walker) isLibraryMethod(t *typ, name string) bool {
	return w.searchNear(t, memberQuery{name: name, from: library()}).hasResult()
}
