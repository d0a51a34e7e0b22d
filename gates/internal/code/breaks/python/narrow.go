package python

import (
	"slices"
	"strings"

	"gitgm/gates/internal/code/breaks/python/syntax"
)

// guardsOf lists what has happened to a name or an attribute since it was last bound, in order. It reports false if that cannot be told.
func (s *scope) guardsOf(use *syntax.Expr) ([]*guard, bool) {
	f := s.flow()
	subject := use.Dotted()
	last, isFollowed := f.guards[use]
	if !isFollowed || last.isFull() || f.probed[subject] {
		return nil, false
	}
	var guards []*guard
	for g := last; g != nil; g = g.before {
		if g.kind == rebound && strings.HasPrefix(subject+".", g.subject+".") {
			break
		}
		if g.subject == subject {
			guards = append(guards, g)
		}
	}
	slices.Reverse(guards)
	return guards, true
}

// narrowedValue is the value at one use of something whose type the code tests. It is unknown where no test has decided it.
func (s *scope) narrowedValue(use *syntax.Expr, declared value) value {
	guards, _ := s.guardsOf(use)
	v := declared
	isDecided := false
	for _, g := range guards {
		switch {
		case g.kind == isInstance:
			v = v.among(s.classesIn(g.classes))
			isDecided = true
		case g.kind == isNoInstance && v.kind == union:
			v = v.without(s.classesIn(g.classes))
			isDecided = true
		case g.kind == tested && v.kind == union:
			v = v.notNone()
		}
	}
	if !isDecided {
		return value{}
	}
	return v
}

// classesIn gives an instance of each class that isinstance is asked about, or nil if one of them cannot be told.
func (s *scope) classesIn(e *syntax.Expr) []value {
	classes := unionOf(s.typesOf(e.Elements())...).options()
	for _, v := range classes {
		// A value may suit a protocol and not inherit it.
		isClass := v.kind == instance && !v.class.isProtocol()
		if !isClass && v.kind != plain {
			return nil
		}
	}
	return classes
}

// isA reports whether the value is surely of the type of another.
func (v value) isA(other value) bool {
	if other.kind == instance {
		return v.kind == instance && v.class.inherits(other.class)
	}
	return other.kind == plain && v.builtinType() == other.name
}

// among is the value, given that it is an instance of one of some classes.
func (v value) among(classes []value) value {
	var options []value
	for _, class := range classes {
		kept := slices.DeleteFunc(slices.Clone(v.options()), func(option value) bool { return !option.isA(class) })
		isRefined := v.kind == unknown || v.kind == union || class.isA(v)
		switch {
		case slices.ContainsFunc(v.options(), class.isA) && class.kind == instance:
			options = append(options, class)
		case len(kept) > 0:
			options = append(options, kept...)
		case isRefined && class.kind == instance:
			options = append(options, class)
		default:
			// It is of two unrelated classes at once, or of any subclass of a built-in one.
			return value{}
		}
	}
	return unionOf(options...)
}

// without is a union, given that it is an instance of none of some classes.
func (v value) without(classes []value) value {
	if classes == nil {
		return value{}
	}
	kept := slices.DeleteFunc(slices.Clone(v.parts), func(option value) bool { return slices.ContainsFunc(classes, option.isA) })
	return unionOf(kept...).after(v)
}
