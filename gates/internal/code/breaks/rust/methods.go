package rust

import (
	"gitgm/gates/internal/code/breaks/checker"
	"gitgm/gates/internal/code/breaks/rust/internal/syntax"
)

// noteMissing notes a member that a type surely lacks. The origin is what gave the value that type.
func (w *walker) noteMissing(m member, name string, typeOrigin *origin, line int) {
	if m.self == nil || !m.isFailure() {
		return
	}
	lacking := &origin{qualified(m.self.name(), name), []string{name, m.self.name()}, m.files}
	if name == "default" {
		lacking.causes = []string{name, "Default", m.self.name()}
	}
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
	isUnclear := (name == "clone" || name == "to_owned") && (receiver.typ.arg(0).has(reference) || !receiver.typ.isPlain())
	if method.is(syntax.Function) && !isUnclear && w.isUsable(method, line) {
		w.checkBuilt(w.setting.scope, method.answer, originOf(method.definition, ownerName(method.owner)), line)
		w.checkBorrow(receiver, method, line)
		return w.call(callee{definition: method.definition, self: method.self, receiver: &receiver, line: line})
	}
	w.checkOutsideTrait(receiver.typ, name, line)
	if w.isWrappedWrongly(receiver.typ.peeled(), name, method) {
		w.mismatch(receiver.origin, line)
	} else {
		w.noteMissingMethod(method, name, receiver.origin, line)
	}
	w.arguments(nil)
	if name == "clone" && method.state != found {
		return w.derives().cloneOfUncloneable(receiver, line)
	}
	return value{}
}

// checkBorrow notes a method that changes its receiver, called through a shared reference.
func (w *walker) checkBorrow(receiver value, method member, line int) {
	isShared := receiver.typ.has(reference) && receiver.typ.isPlain() && !receiver.typ.isMutable
	isInherent := method.owner.Kind == syntax.Impl && method.owner.Traits == nil && !method.item.IsRewritten
	if isShared && isInherent && method.item.Receiver == syntax.ByMutableReference && !w.inForeignMacro {
		w.mismatch(originOf(method.definition, ownerName(method.owner)).and(receiver.origin), line)
	}
}

// isWrappedWrongly reports whether a method that was not found takes a plain value for an Option or a Result, or the reverse.
func (w *walker) isWrappedWrongly(t *typ, name string, method member) bool {
	switch {
	case !t.isPlain() || method.state == found:
		return false
	case t.isWrapper() && w.isLibraryMethod(t, name):
		return false
	case t.isWrapped():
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

func (p *project) isLibraryMethod(t *typ, name string) bool {
	return p.searchNear(t, memberQuery{name: name, from: library()}).hasResult()
}
