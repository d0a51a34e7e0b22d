package rust

import (
	"gitgm/gates/internal/code/breaks/checker"
	"gitgm/gates/internal/code/breaks/rust/internal/syntax"
)

// pathExpression reads a path, with the arguments, the fields or the macro's input that follow it.
func (w *walker) pathExpression() value {
	path := w.Path()
	w.checkGenericArgs(w.setting, path)
	if w.Is("!") {
		return w.macroInput().macroCall(path)
	}
	if w.Is("{") && !w.inCondition {
		return w.literal(path)
	}
	if local, isLocal := w.locals.find(path.Last()); isLocal && path.IsBare() {
		local.line = path.Line
		return local
	}
	if path.IsBare() && path.Last() == "self" {
		w.noteLostSelf(path.Line)
		return value{}
	}
	target := w.target(path, values)
	if w.Is("(") && target.is(syntax.Function, syntax.Struct, syntax.Variant) {
		w.checkTurbofish(path, target)
		return w.call(target)
	}
	switch {
	case target.is(syntax.Constant):
		t := w.typeOf(settingOf(target.definition, target.self), target.item.Type)
		return value{typ: t, origin: originOf(target.definition, ownerName(target.owner))}
	case target.is(syntax.Struct, syntax.Variant) && target.item.Shape == syntax.Unit:
		return value{typ: constructed(target.definition), origin: originOf(target.definition, ownerName(target.owner))}
	case target.is(syntax.Variant) && target.item.Shape == syntax.Positional:
		return value{typ: &typ{kind: constructor}, origin: originOf(target.definition, ownerName(target.owner))}
	}
	return value{}
}

// noteLostSelf notes a use of self in a function that takes none.
func (w *walker) noteLostSelf(line int) {
	if !w.inForeignMacro {
		w.add(checker.Fault{Kind: checker.Unresolved, Line: line, Symbol: "self"})
	}
}

// target resolves the path of a value, a literal or a pattern, and notes what is missing.
func (w *walker) target(path syntax.Path, space namespace) callee {
	result := callee{line: path.Line}
	last := len(path.Segments) - 1
	stop := 0
	isThroughTrait := false
	if w.setting.isGeneric(path) {
		result.self = w.setting.generics[path.Segments[0].Name]
	} else {
		prefix := w.resolveUnlessForeign(path, space)
		if prefix.state != found {
			return result
		}
		stop = prefix.stop
		result.definition = prefix.definition
		result.self = (&typeReader{project: w.project}).instance(prefix.definition, nil)
		isThroughTrait = prefix.is(syntax.Trait)
		if isThroughTrait {
			result.self = &typ{kind: bounded, traits: []definition{prefix.definition}}
		}
	}
	switch {
	case stop == last-1:
		result = w.associated(result.self, path)
	case stop < last:
		return callee{}
	case result.self.has(named):
		result.definition = result.self.definition
	}
	if isThroughTrait {
		result.self = nil
	}
	if space == values && result.is(syntax.Variant, syntax.Struct) && result.item.Shape == syntax.Braced {
		w.mismatch(originOf(result.definition, ownerName(result.owner)), path.Line)
		return callee{}
	}
	return result
}

func (w *walker) resolveUnlessForeign(path syntax.Path, space namespace) route {
	if !w.inForeignMacro || !path.IsBare() || w.Is("(") {
		return w.resolve(w.setting.scope, path, space)
	}
	result := w.follow(w.setting.scope, path, space)
	if w.inKeyedValue && result.isFailure() {
		// It may still be a word of the macro's own, as null is.
		w.addUnresolved(result.fault(path), answer{state: missing, openers: anything}.or(result.answer))
	}
	return result
}

// associated finds the variant, function or constant that a path's last name picks from a type.
func (w *walker) associated(self *typ, path syntax.Path) callee {
	if self.has(named) && self.is(syntax.Enum) && self.item.Member(path.Last()) != nil {
		return callee{definition: variantOf(self.definition, path.Last()).definition, self: self, line: path.Line}
	}
	if self.has(reference) {
		return callee{}
	}
	if path.Last() == "from_str" && self.has(named) && self.isLibrary() {
		w.requireTrait([]string{"FromStr"}, path.Line)
	}
	item := w.memberOf(self, memberQuery{name: path.Last(), from: w.setting.scope.forMembers()})
	w.noteMissing(item, path.Last(), nil, path.Line)
	if item.state != found || !w.isUsable(item, path.Line) {
		return callee{}
	}
	w.checkBuilt(w.setting.scope, item.answer, originOf(item.definition, ownerName(item.owner)), path.Line)
	return callee{definition: item.definition, self: self, line: path.Line}
}
