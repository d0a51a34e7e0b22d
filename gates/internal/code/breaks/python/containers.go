package python

import (
	"slices"

	"gitgm/gates/internal/code/breaks/python/syntax"
)

// collectionOf is a collection with some element. The name is its built-in type, or "".
func collectionOf(name string, element value) value {
	return value{kind: collection, name: name, parts: []value{element}}
}

// display is the value of a list or a set that is written out, or of a comprehension in brackets.
func (s *scope) display(e *syntax.Expr) value {
	var element value
	switch {
	case len(e.Items) == 1 && e.Items[0].Is(syntax.Comprehension):
		element = s.valueOf(e.Items[0]).element()
	case len(e.Items) > 0 && e.Items[0].Is(syntax.Call):
		element = agreed(s.valuesOf(e.Items))
	}
	if element.kind != instance {
		return literalValue(e)
	}
	// An instance of a subclass may be added later.
	element.isExact = false
	return collectionOf(literalTypes[e.Kind], element)
}

// generated is the value of a comprehension, less its brackets.
func (s *scope) generated(e *syntax.Expr) value {
	for _, item := range e.Items {
		if item.Is(syntax.Loop) {
			s = s.afterLoop(item)
		}
	}
	return collectionOf("", s.valueOf(e.X))
}

// afterLoop makes the scope after one loop of a comprehension. What it loops over does not see that.
func (s *scope) afterLoop(loop *syntax.Expr) *scope {
	inside := s.inner()
	binder{scope: inside}.bindTarget(loop.Items[0], func() value { return s.valueOf(loop.X).element() })
	return inside
}

// keepsElements has the built-in functions that give the elements of their first argument again, with the type of their result.
var keepsElements = map[string]string{
	"builtins.frozenset": "frozenset", "builtins.list": "list", "builtins.set": "set", "builtins.sorted": "list", "builtins.tuple": "tuple",
	"builtins.iter": "", "builtins.reversed": "",
}

// builtinResult is what a library's function gives, if it only hands on the elements of its arguments.
func (s *scope) builtinResult(name string, call *syntax.Expr) value {
	arguments := slices.DeleteFunc(slices.Clone(call.Items), func(item *syntax.Expr) bool { return item.Is(syntax.Keyword) })
	if len(arguments) == 0 || hasStar(arguments) {
		return value{}
	}
	elementOf := func(e *syntax.Expr) value { return s.valueOf(e).element() }
	if builtin, isKept := keepsElements[name]; isKept && len(arguments) == 1 {
		return collectionOf(builtin, elementOf(arguments[0]))
	}
	switch name {
	case "builtins.enumerate":
		return collectionOf("", value{kind: tuple, parts: []value{{}, elementOf(arguments[0])}})
	case "builtins.zip":
		row := value{kind: tuple}
		for _, argument := range arguments {
			row.parts = append(row.parts, elementOf(argument))
		}
		return collectionOf("", row)
	case "builtins.next", "builtins.min", "builtins.max":
		hasNoOther := len(arguments) == 1 || len(arguments) == 2 && arguments[1].IsNone()
		if hasNoOther && call.Argument("default") == nil {
			return elementOf(arguments[0])
		}
	}
	return value{}
}

// methodResult is what one of the methods of a dict or a collection gives.
func (v value) methodResult(call *syntax.Expr) value {
	method := call.X.Text
	switch {
	case method == "copy":
		return v
	case v.kind == collection && (method == "pop" || method == "popleft"):
		return v.element()
	case v.kind != mapping:
		return value{}
	}
	switch method {
	case "get", "setdefault":
		return v.parts[1].after(v)
	case "pop":
		if len(call.Items) == 1 || len(call.Items) == 2 && call.Items[1].IsNone() {
			return v.parts[1].after(v)
		}
	case "keys":
		return collectionOf("", v.parts[0]).after(v)
	case "values":
		return collectionOf("", v.parts[1]).after(v)
	case "items":
		return collectionOf("", value{kind: tuple, parts: v.parts}).after(v)
	}
	return value{}
}

// builtinMembers has the members of the built-in types that are often exchanged for each other.
var builtinMembers = map[string]func(string) bool{
	"dict":  words(`clear copy fromkeys get items keys pop popitem setdefault update values`),
	"list":  words(`append clear copy count extend index insert pop remove reverse sort`),
	"tuple": words(`count index`),
	"set": words(`add clear copy difference difference_update discard intersection intersection_update isdisjoint issubset issuperset
		pop remove symmetric_difference symmetric_difference_update union update`),
	"frozenset": words(`copy difference intersection isdisjoint issubset issuperset symmetric_difference union`),
	"str":       isStringMember,
	"int":       isIntegerMember,
}

// hasOtherBuiltinType reports whether a member is not of the value's built-in type, and is of another.
// Any further name may belong to a subclass.
func (v value) hasOtherBuiltinType(member string) bool {
	has := builtinMembers[v.builtinType()]
	if has == nil || has(member) {
		return false
	}
	for _, other := range builtinMembers {
		if other(member) {
			return true
		}
	}
	return false
}
