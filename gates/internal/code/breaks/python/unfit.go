package python

import (
	"slices"

	"gitgm/gates/internal/code/breaks/checker"
	"gitgm/gates/internal/code/breaks/python/syntax"
)

// standIns lists the built-in types for which a value of another is often passed, and mostly works.
var standIns = map[string][]string{
	"bool": {"int", "float"}, "int": {"float", "bool"}, "float": {"int"},
	"list": {"tuple", "set", "frozenset"}, "tuple": {"list", "set", "frozenset"},
	"set": {"list", "frozenset"}, "frozenset": {"list", "set"},
}

// isPlainlyUnfit reports whether an argument has a built-in type that none of the wanted types takes.
func isPlainlyUnfit(argument *syntax.Expr, v, wanted value) bool {
	given := v.builtinType()
	// Only a type checker heeds annotations, and code that it does not read passes its untyped locals anywhere.
	isUntypedLocal := argument.Is(syntax.Name) && v.kind == plain && v.trail == nil
	if given == "" || isUntypedLocal {
		return false
	}
	return !slices.ContainsFunc(wanted.options(), func(option value) bool {
		switch {
		case option.kind == none:
			return false
		case option.kind == literal && argument.Is(syntax.String):
			return option.name == argument.Text
		case option.kind == instance:
			return option.class.is(opaque|constructed|protocol) && (!option.class.is(enumeration) || isScalarEnum(option.class))
		}
		name := option.builtinType()
		return name == "" || name == given || slices.Contains(standIns[given], name)
	})
}

func isScalarEnum(c *class) bool {
	return c.inherits(mixedEnumBase) || c.inherits(scalarBase) || c.is(opaque)
}

// variantsFit checks a union that is passed for another, as when a parameter spells out the members of an alias.
func (r *review) variantsFit(argument *syntax.Expr, wanted value, c context) {
	if wanted.kind != union || wanted.notNone().kind != unknown {
		return
	}
	given := c.passedValue(argument)
	var fitting, unfit []value
	for _, option := range given.options() {
		switch {
		case option.kind == none:
		case slices.ContainsFunc(wanted.parts, option.isA):
			fitting = append(fitting, option)
		case option.kind == instance && !slices.ContainsFunc(wanted.parts, option.mayServeAs):
			unfit = append(unfit, option)
		}
	}
	for _, option := range unfit {
		fault := faultOf(checker.Incomplete, argument.Line, option.class.name(), given)
		// If few fit or several do not, the caller may know more of the value than its type tells.
		fault.Unsure = len(fitting) < 2 || len(unfit) > 1
		r.faults = append(r.faults, fault)
	}
}

// mayServeAs reports whether an instance may be of a type that it is not seen to inherit.
func (v value) mayServeAs(wanted value) bool {
	switch {
	case wanted.kind == none:
		return false
	case v.class.is(opaque | constructed | namedTuple):
		return true
	case wanted.kind == instance:
		return wanted.class.isProtocol()
	}
	return wanted.builtinType() == ""
}

// passedValue is the value of an argument, if all that the code has found out about it is understood.
func (s *scope) passedValue(argument *syntax.Expr) value {
	if argument.Dotted() == "" {
		return s.valueOf(argument)
	}
	guards, isFollowed := s.guardsOf(argument)
	isTested := slices.ContainsFunc(guards, func(g *guard) bool { return g.kind == tested })
	switch {
	case !isFollowed, isTested, s.isInInnerFunction():
		return value{}
	case len(guards) == 0 && argument.Is(syntax.Name):
		return s.lookup(argument).value
	}
	return s.valueOf(argument)
}

// isInInnerFunction reports whether another function lies around this one, with guards of its own.
func (s *scope) isInInnerFunction() bool {
	functions := 0
	for at := s; at != nil; at = at.parent {
		if at.isFunction() {
			functions++
		}
	}
	return functions > 1
}
