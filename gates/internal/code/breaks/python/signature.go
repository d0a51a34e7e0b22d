package python

import (
	"slices"

	"gitgm/gates/internal/code/breaks/python/syntax"
)

// signature is what a call must suit.
type signature struct {
	symbol string
	params []parameter
	// record is the class whose fields the parameters are, or nil.
	record *class
	// origin is how the callee was reached.
	origin value
}

// maxParams bounds the work for one call.
const maxParams = 255

// signature returns nil if what a value takes cannot be told.
func (v value) signature() *signature {
	switch v.kind {
	case classValue:
		return v.class.constructor(v)
	case function:
		params := v.function.owner.Params
		if len(params) <= maxParams {
			return &signature{symbol: v.function.symbol(), params: parametersOf(params, v.isBound, v.function.parent), origin: v}
		}
	}
	return nil
}

func parametersOf(written []syntax.Param, isBound bool, around *scope) []parameter {
	var params []parameter
	for i, param := range written {
		isRest := param.Kind == syntax.Args || param.Kind == syntax.Kwargs
		if i > 0 || !isBound || isRest {
			params = append(params, parameter{param.Name, param.Kind, param.Default == nil && !isRest, param.Annotation, around})
		}
	}
	return params
}

func (c *class) constructor(callee value) *signature {
	if !c.constructsItself() || c.is(enumeration) {
		return nil
	}
	origin := c.trail().after(callee)
	for _, ancestor := range c.ancestors() {
		switch {
		case ancestor.traits&constructed != 0:
			return nil
		case ancestor.scope == nil:
		case ancestor.has("__init__"):
			initializer := ancestor.memberValue(callee.instance(), "__init__")
			return initializer.after(origin).via("__init__", ancestor.scope.module).signature()
		case ancestor.hasMadeInit():
			return ancestor.recordSignature(origin)
		default:
			if made, isMade := asAttrs(ancestor); isMade {
				return made.signature(origin)
			}
		}
	}
	if c.is(model | namedTuple | typedDict) {
		return c.recordSignature(origin)
	}
	if !callee.isExact {
		return nil
	}
	return &signature{symbol: c.name(), origin: origin.via("__init__", c.scope.module)}
}

func (c *class) recordSignature(origin value) *signature {
	if !c.hasKnownFields() {
		return nil
	}
	return &signature{symbol: c.name(), params: c.fields(), record: c, origin: origin}
}

func (s *signature) has(kind syntax.ParamKind) bool {
	return slices.ContainsFunc(s.params, func(p parameter) bool { return p.kind == kind })
}

func (s *signature) takes(name string) bool {
	return slices.ContainsFunc(s.params, func(p parameter) bool { return p.name == name })
}

func (s *signature) required() []parameter {
	return slices.DeleteFunc(slices.Clone(s.params), func(p parameter) bool { return !p.isRequired })
}

func (s *signature) positional() []parameter {
	return slices.DeleteFunc(slices.Clone(s.params), func(p parameter) bool {
		return p.kind != syntax.Ordinary && p.kind != syntax.PositionalOnly
	})
}

// fit is how the arguments of a call meet a signature.
type fit struct {
	// given has the argument of each parameter that gets one.
	given map[string]*syntax.Expr
	// strays are the keywords that no parameter takes.
	strays []*syntax.Expr
	// missing are the required parameters that get nothing.
	missing []parameter
	// hasTooMany is set if there are too many positional arguments, or a parameter gets two.
	hasTooMany bool
}

func (s *signature) fit(arguments []*syntax.Expr) fit {
	f := fit{given: map[string]*syntax.Expr{}}
	free := s.positional()
	byKeyword := map[string]bool{}
	for _, p := range s.params {
		byKeyword[p.name] = p.kind == syntax.Ordinary || p.kind == syntax.KeywordOnly
	}
	takesArgs := s.has(syntax.Args)
	takesKwargs := s.has(syntax.Kwargs)
	isSpread := false
	for _, argument := range arguments {
		switch {
		case argument.Is(syntax.Star):
			isSpread = true
		case argument.Is(syntax.Keyword) && byKeyword[argument.Text]:
			f.hasTooMany = f.hasTooMany || f.given[argument.Text] != nil
			f.given[argument.Text] = argument.X
		case argument.Is(syntax.Keyword) && !takesKwargs:
			f.strays = append(f.strays, argument)
		case argument.Is(syntax.Keyword), isSpread:
		case len(free) > 0:
			f.given[free[0].name] = argument
			free = free[1:]
		default:
			f.hasTooMany = f.hasTooMany || !takesArgs
		}
	}
	for _, p := range s.params {
		if p.isRequired && f.given[p.name] == nil && !isSpread {
			f.missing = append(f.missing, p)
		}
	}
	return f
}
