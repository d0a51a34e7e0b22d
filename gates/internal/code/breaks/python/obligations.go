package python

import (
	"maps"
	"slices"

	"gitgm/gates/internal/code/breaks/checker"
	"gitgm/gates/internal/code/breaks/python/syntax"
)

// duty is a member that a class must have, and the class that asks for it.
type duty struct {
	name string
	of   *class
}

func (d duty) fault(line int) checker.Fault {
	return faultOf(checker.Incomplete, line, checker.Symbol(d.of.name(), d.name), d.of.trail().via(d.name, d.of.scope.module))
}

// areAllNew reports whether a side has added each of the duties. A class that lacks older ones too was never meant to be whole.
func (p *project) areAllNew(duties []duty) bool {
	return !slices.ContainsFunc(duties, func(d duty) bool { return !p.isChangedIn(d.of.scope.module.path, d.name) })
}

func (c *class) memberNames() []string { return slices.Sorted(maps.Keys(c.scope.table())) }

// leftToSubclasses reports whether a member of the class has no implementation.
func (c *class) leftToSubclasses(name string) bool {
	first := c.scope.bindingsOf(name)[0]
	if !first.isA(syntax.Def) {
		return c.isProtocol() && first.annotation != nil && first.stmt.Value == nil
	}
	return hasDecorator(first.stmt, "abstractmethod") || c.isProtocol() && isStub(first.stmt)
}

// unimplemented lists the abstract members that the class inherits, or has itself.
func (c *class) unimplemented() []duty { return c.duties.get(c.project(), c.collectDuties) }

func (c *class) collectDuties() []duty {
	if !c.is(abstract) {
		return nil
	}
	var duties []duty
	seen := map[string]bool{}
	for _, ancestor := range c.ancestors() {
		if ancestor.traits&opaque != 0 {
			break
		}
		if ancestor.scope == nil {
			continue
		}
		for _, name := range ancestor.memberNames() {
			if !seen[name] && ancestor.leftToSubclasses(name) && !c.setsOnSelf(name, ancestor) {
				duties = append(duties, duty{name, ancestor})
			}
			seen[name] = true
		}
	}
	return duties
}

// setsOnSelf reports whether an attribute stands in for a member, as a protocol allows.
func (c *class) setsOnSelf(name string, asker *class) bool {
	return asker.isProtocol() && slices.ContainsFunc(c.declared(), func(ancestor *class) bool { return ancestor != asker && ancestor.has(name) })
}

// obligations checks that a class which implements its bases also implements what they have gained.
func (r *review) obligations(c *class) {
	duties := c.unimplemented()
	isAbstractItself := c.isProtocol() || namesBase(c.stmt(), "ABC") || slices.ContainsFunc(duties, func(d duty) bool { return d.of == c })
	if isAbstractItself || !r.areAllNew(duties) {
		return
	}
	for _, d := range duties {
		if !r.mayGain(value{kind: instance, class: c}, d.name) {
			r.faults = append(r.faults, d.fault(c.stmt().Line))
		}
	}
}

// instantiation checks that a class which is called has no abstract method left. A class of this file is told of where it stands.
func (r *review) instantiation(c *class, line int) {
	for _, d := range c.unimplemented() {
		if !d.of.isProtocol() && (c.scope.module != r.module || d.of == c) {
			r.faults = append(r.faults, d.fault(line))
		}
	}
}

// fieldOrder checks that no required field of a dataclass or a NamedTuple follows one with a default, which Python refuses.
func (r *review) fieldOrder(c *class) {
	if !c.hasMadeInit() && !c.is(namedTuple) || !c.hasKnownFields() {
		return
	}
	var optional *parameter
	for _, field := range c.fields() {
		switch {
		case field.kind != syntax.Ordinary:
		case !field.isRequired:
			optional = &field
		case optional != nil && field.scope == c.scope:
			line := c.scope.bindingsOf(field.name)[0].line
			r.report(checker.Mismatch, line, checker.Symbol(c.name(), field.name), c.trail().via(optional.name, optional.scope.module))
			return
		}
	}
}
