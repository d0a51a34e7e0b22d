package python

import (
	"slices"

	"gitgm/gates/internal/code/breaks/checker"
	"gitgm/gates/internal/code/breaks/python/syntax"
	"gitgm/gates/internal/code/source"
)

// override checks a method against the one that it overrides.
func (r *review) override(method *scope) {
	c := method.class()
	def := method.owner
	if c == nil || len(c.stmt().Bases) == 0 || isSpecial(def.Text) {
		return
	}
	base := value{kind: super, class: c, isBound: true}.attribute(def.Text)
	if base.presence == absent && hasDecorator(def, "override") {
		r.report(checker.Unresolved, def.Line, method.symbol(), base.value)
	}
	own := c.memberValue(value{kind: instance, class: c}, def.Text)
	if base.kind != function || own.kind != function {
		return
	}
	inherited := base.function.owner
	differsInAsync := inherited.Async && isPlainlySync(def) || def.Async && isPlainlySync(inherited)
	isNarrower := !own.signature().covers(base.signature())
	// Tests are seldom type-checked, and their subclasses are stand-ins.
	if source.IsTest(r.module.path) {
		isNarrower = r.missesNewArgument(own.signature(), base.value)
	} else if isNarrower && !isAnnotated(def) {
		isNarrower = r.missesUsedArgument(own.signature(), base.value)
	}
	if isNarrower || differsInAsync && !inherited.Yields && !def.Yields {
		r.report(checker.Mismatch, def.Line, base.function.symbol(), base.value)
	}
}

// isAnnotated reports whether a type checker would judge a function.
func isAnnotated(def *syntax.Stmt) bool {
	isAnnotated := def.Annotation != nil
	for _, param := range def.Params {
		isAnnotated = isAnnotated || param.Annotation != nil
	}
	return isAnnotated
}

// missesUsedArgument reports whether a narrower override would fail when it runs. An optional parameter that nobody passes does no harm.
func (p *project) missesUsedArgument(own *signature, base value) bool {
	wanted := base.signature()
	least := *wanted
	least.params = slices.DeleteFunc(slices.Clone(wanted.params), func(param parameter) bool { return !param.isRequired && !own.takes(param.name) })
	if !own.covers(&least) {
		return true
	}
	name := base.function.owner.Text
	files := slices.Concat([]string{base.function.module.path}, p.changedWith(name))
	for _, param := range wanted.params {
		if !own.takes(param.name) {
			files = append(files, p.changedWith(param.name)...)
		}
	}
	slices.Sort(files)
	isMissed := false
	for _, file := range slices.Compact(files) {
		if m := p.moduleAt(file); m.mentions(name + "(") {
			syntax.Inspect(m.scope().body(), func(e *syntax.Expr) {
				isMissed = isMissed || e.Is(syntax.Call) && e.Word() == name && own.mayRefuse(e.Items)
			})
		}
	}
	return isMissed
}

func (s *signature) mayRefuse(arguments []*syntax.Expr) bool {
	f := s.fit(arguments)
	return f.hasTooMany || len(f.strays) > 0 || hasStar(arguments)
}

// isPlainlySync reports whether a function neither is async nor says that its result may be awaited.
func isPlainlySync(def *syntax.Stmt) bool {
	isAwaitable := def.Async
	def.Annotation.Inspect(func(e *syntax.Expr) { isAwaitable = isAwaitable || mayBeAwaitable(e.Word()) })
	return !isAwaitable
}

// covers reports whether a method takes each call that the one which it overrides takes.
func (s *signature) covers(base *signature) bool {
	if s == nil || base == nil {
		return true
	}
	own := s.positional()
	inherited := base.positional()
	if len(own) < len(inherited) && !s.has(syntax.Args) {
		return false
	}
	for _, p := range base.params {
		if p.kind == syntax.KeywordOnly && !s.takes(p.name) && !s.has(syntax.Kwargs) {
			return false
		}
	}
	if base.has(syntax.Args) || base.has(syntax.Kwargs) {
		return true
	}
	for _, p := range s.params[min(len(own), len(inherited)):] {
		if p.isRequired && !base.takes(p.name) {
			return false
		}
	}
	return true
}
