package rust

import (
	"strconv"
	"strings"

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
	whole := list.typ.peeled()
	switch {
	case whole.isMap():
		list.typ = whole.arg(1)
	case !whole.isList():
		return value{}
	case index.typ.isPosition():
		list.typ = whole.arg(0)
	case index.typ.isNamed("Items"): // a range
		list.typ = libraryType("slice", whole.arg(0))
	case index.typ.isNumeric() || index.typ.isWrapped():
		w.mismatch(index.origin, index.line)
		return value{}
	default:
		return value{}
	}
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
	if owner.isWrapped() || owner.has(tuple) {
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
