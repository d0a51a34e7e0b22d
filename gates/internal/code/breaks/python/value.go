package python

import (
	"slices"
	"strings"
)

// value is what is known of an expression. The zero value is unknown.
type value struct {
	kind valueKind
	name string
	// parts are the options of a union, or what the kinds say.
	parts    []value
	module   *module
	class    *class
	function *scope
	// isBound is set for a function whose first parameter is filled.
	isBound bool
	// isExact is set for a class or an instance that cannot be one of a subclass.
	isExact bool
	trail   *step
}

type valueKind uint8

const (
	unknown     valueKind = iota
	none                  // None
	library               // name is the dotted path of something outside the project
	plain                 // an instance of the built-in type in name
	literal               // the string in name
	collection            // parts[0] is an element; name is the built-in type, if it is one
	mapping               // parts are a key and a value; likewise
	tuple                 // parts are its items
	union                 // parts
	alias                 // another name for the type of parts[0]
	moduleValue           // module
	classValue            // class
	instance              // of class
	super                 // the bases of class
	function              // function
	property              // function
	coroutine             // function has been called, and is not awaited yet
	manager               // "with" gives parts[0]
)

// step is a declaration by which a value was reached.
type step struct {
	name, file string
	before     *step
}

// maxTrail is how many of the last steps a fault tells of.
const maxTrail = 16

// via notes that a declaration in a module decides the value.
func (v value) via(name string, m *module) value {
	v.trail = &step{name, m.path, v.trail}
	return v
}

func (v value) viaFiles(files []string) value {
	for _, file := range files {
		v.trail = &step{file: file, before: v.trail}
	}
	return v
}

// after notes that the value was reached through another.
func (v value) after(earlier value) value {
	steps := v.steps()
	v.trail = earlier.trail
	for _, s := range slices.Backward(steps) {
		v.trail = &step{s.name, s.file, v.trail}
	}
	return v
}

// steps lists the trail, the last step first.
func (v value) steps() []*step {
	var steps []*step
	for s := v.trail; s != nil && len(steps) < maxTrail; s = s.before {
		steps = append(steps, s)
	}
	return steps
}

// libraryValue gives one name to what several libraries export.
func libraryValue(dotted string) value {
	if rest, isBackport := strings.CutPrefix(dotted, "typing_extensions"); isBackport {
		dotted = "typing" + rest
	}
	return value{kind: library, name: dotted}
}

// libraryWord is the last name of something outside the project, and "" for anything else.
func (v value) libraryWord() string {
	if v.kind != library {
		return ""
	}
	return v.name[strings.LastIndexByte(v.name, '.')+1:]
}

func aliasOf(meant value) value { return value{kind: alias, parts: []value{meant}} }

// maxOptions is the largest union that is kept.
const maxOptions = 200

func unionOf(options ...value) value {
	var flat []value
	for _, option := range options {
		flat = append(flat, option.options()...)
	}
	if len(flat) == 0 || len(flat) > maxOptions {
		return value{}
	}
	if len(flat) == 1 {
		return flat[0]
	}
	return value{kind: union, parts: flat}
}

func (v value) options() []value {
	if v.kind == union {
		return v.parts
	}
	return []value{v}
}

// notNone is the one thing that a value can be besides None.
func (v value) notNone() value {
	if v.kind != union {
		return v
	}
	return agreed(v.parts).after(v)
}

// agreed is the value that all of several are, None aside. If they differ, it is unknown.
func agreed(values []value) value {
	if len(values) == 1 {
		return values[0]
	}
	var first value
	for _, v := range values {
		v = v.notNone()
		switch {
		case v.kind == none:
		case v.kind == unknown, first.kind != unknown && !first.isLike(v):
			return value{}
		case first.kind == unknown:
			first = v
		default:
			first = first.commonWith(v)
		}
	}
	return first
}

func (v value) isLike(other value) bool {
	isSameThing := v.module == other.module && v.class == other.class && v.function == other.function
	return isSameThing && v.kind == other.kind && v.name == other.name && len(v.parts) == len(other.parts)
}

// commonWith forgets what two like values do not share.
func (v value) commonWith(other value) value {
	v.isExact = v.isExact && other.isExact
	v.parts = slices.Clone(v.parts)
	for i, part := range v.parts {
		if !part.isLike(other.parts[i]) || len(part.parts) > 0 {
			v.parts[i] = value{}
		}
	}
	return v
}

// part is the item at an index of a value that is unpacked into so many.
func (v value) part(i, count int) value {
	v = v.notNone()
	if v.kind == tuple && len(v.parts) == count {
		return v.parts[i].after(v)
	}
	return value{}
}

// element is what a loop over the value gives.
func (v value) element() value {
	v = v.notNone()
	if v.kind == collection || v.kind == mapping {
		return v.parts[0].after(v)
	}
	return value{}
}

// builtinType names the built-in type of a value, or is "".
func (v value) builtinType() string {
	switch v.kind {
	case plain, collection, mapping:
		return v.name
	case literal:
		return "str"
	case tuple:
		return "tuple"
	}
	return ""
}
