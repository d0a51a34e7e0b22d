package python

import (
	"slices"

	"gitgm/gates/internal/code/breaks/checker"
	"gitgm/gates/internal/code/breaks/python/syntax"
	"gitgm/gates/internal/code/source"
)

// conformance checks that a value has the members of a protocol.
func (r *review) conformance(given value, wanted *class, line int) {
	if given.kind != instance || given.class.inherits(wanted) {
		return
	}
	var lacking []duty
	for _, asker := range wanted.declared() {
		for _, name := range asker.memberNames() {
			own := given.attribute(name)
			if own.presence == absent {
				lacking = append(lacking, duty{name, asker})
			}
			asked := asker.memberValue(given, name).via(name, asker.scope.module)
			if own.kind == function && asked.kind == function && r.missesNewArgument(own.signature(), asked) {
				r.nonconformance(given.class, faultOf(checker.Mismatch, line, asked.function.symbol(), asked))
			}
		}
	}
	if !r.areAllNew(lacking) {
		return
	}
	for _, d := range lacking {
		r.nonconformance(given.class, d.fault(line))
	}
}

// nonconformance reports a fault where a class is used, unless usesAsProtocol reports it where the class stands.
func (r *review) nonconformance(c *class, fault checker.Fault) {
	if r.onLack != nil {
		r.onLack(c, fault)
	} else if c.scope.module == r.module || !c.mayLackNewMember() {
		r.faults = append(r.faults, fault)
	}
}

// mayLackNewMember reports whether the class is new, and shares a method with a protocol in a changed file.
func (c *class) mayLackNewMember() bool {
	p := c.project()
	if c.scope.parent.parent != nil || !p.isChangedIn(c.scope.module.path, c.name()) || c.is(opaque) {
		return false
	}
	return slices.ContainsFunc(c.stmt().Body, func(s *syntax.Stmt) bool {
		return s.Kind == syntax.Def && !isSpecial(s.Text) && p.isInChangedProtocol(s.Text)
	})
}

type protocolKey string

func (p *project) isInChangedProtocol(method string) bool {
	return checker.Remember(p.tree, protocolKey(method), func() bool {
		return slices.ContainsFunc(p.tree.ChangedWith(method), func(file string) bool {
			m := p.moduleAt(file)
			return m.mentions("Protocol") && slices.ContainsFunc(m.classes(), func(c *class) bool { return c.isProtocol() && c.has(method) })
		})
	})
}

// maxUsers is how many files are searched for the uses of a new class.
const maxUsers = 8

// usesAsProtocol checks a new class against the protocols as which other changed files use it.
// Their new lines may name nothing of the protocol, and so nothing else would lead there.
func (r *review) usesAsProtocol(c *class) {
	if r.onLack != nil || !c.mayLackNewMember() {
		return
	}
	users := slices.Clone(r.changedWith(c.name()))
	slices.SortStableFunc(users, func(a, b string) int { return testRank(a) - testRank(b) })
	for _, file := range users[:min(len(users), maxUsers)] {
		m := r.moduleAt(file)
		if m == r.module || !m.mentions(c.name()+"(") || m.syntax() == nil {
			continue
		}
		user := &review{project: r.project, module: m, focus: linesWith(m.text(), map[string]bool{c.name(): true})}
		user.onLack = func(lacker *class, fault checker.Fault) {
			if lacker == c {
				fault.Line = c.stmt().Line
				r.faults = append(r.faults, fault)
			}
		}
		user.block(m.syntax().Body, context{scope: m.scope()})
	}
}

func testRank(file string) int {
	if source.IsTest(file) {
		return 1
	}
	return 0
}
