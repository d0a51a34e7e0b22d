package python

import (
	"maps"
	"slices"

	"gitgm/gates/internal/code/breaks/checker"
	"gitgm/gates/internal/code/breaks/python/syntax"
)

// attribute looks for a member of the class, of an instance of it, or of super() in it.
func (c *class) attribute(owner value, name string) member {
	ancestors := c.ancestors()
	if owner.kind == super {
		ancestors = ancestors[1:]
	}
	for _, ancestor := range ancestors {
		if ancestor.traits&opaque != 0 || ancestor.provides != nil && ancestor.provides(name) {
			return member{}
		}
		if ancestor.scope != nil && ancestor.has(name) {
			return member{ancestor.memberValue(owner, name).via(name, ancestor.scope.module), present}
		}
	}
	isMirrored := name == "mro" || name == "register" || name == "_abc_impl"
	if isSpecial(name) || isMirrored && owner.kind == classValue || slices.ContainsFunc(c.declared(), (*class).makesMembers) {
		return member{}
	}
	return member{c.trail().via(name, c.scope.module), absent}
}

// has reports whether the class itself binds a name, in its body or through self.
func (c *class) has(name string) bool {
	return len(c.scope.bindingsOf(name)) > 0 || len(c.assigned()[name]) > 0
}

// memberValue is the value of one of the class's own members, as an owner sees it.
func (c *class) memberValue(owner value, name string) value {
	inBody := c.scope.bindingsOf(name)
	onSelf := c.assigned()[name]
	if len(inBody) == 0 {
		return c.project().valueOfAttribute(onSelf)
	}
	v := c.project().valueOfAll(inBody)
	isDeclared := inBody[0].annotation != nil
	switch {
	case v.kind == property && owner.kind != classValue:
		v.class = owner.class
		return v.returned()
	case isDeclared && owner.kind == instance:
		return v.unlessDescriptor()
	case len(onSelf) > 0, isDeclared, v.kind == property:
		return value{}
	case v.kind == function && inBody[0].isA(syntax.Def):
		def := v.function.owner
		hasReceiver := owner.kind == instance || owner.isBound || hasDecorator(def, "classmethod") || def.Text == "__init_subclass__"
		v.isBound = hasReceiver && !hasDecorator(def, "staticmethod")
		v.class = owner.class
		return v
	case c.is(enumeration) && inBody[0].isA(syntax.Assign):
		return value{kind: instance, class: c, isExact: true}
	case v.kind == function:
		return value{}
	}
	return v.unlessDescriptor()
}

func (v value) unlessDescriptor() value {
	if v.kind == instance && (v.class.is(opaque) && !v.class.is(typedDict) || v.class.defines("__get__")) {
		return value{}
	}
	return v
}

// valueOfAttribute is the value of what methods assign to self. An annotation holds for all of them.
func (p *project) valueOfAttribute(bindings []*binding) value {
	i := slices.IndexFunc(bindings, func(b *binding) bool { return b.annotation != nil })
	if i >= 0 {
		return bindings[i].value.get(p, bindings[i].evaluate)
	}
	v := p.valueOfAll(bindings)
	// A subclass or a caller may put in something else.
	v.isExact = false
	if v.kind == none {
		return value{}
	}
	return v
}

// makesMembers reports whether the class may have members that its code does not name.
func (c *class) makesMembers() bool {
	return !c.isClosed.get(c.project(), func() bool {
		isOpen := c.has("__getattr__") || c.has("__getattribute__") || c.allowsExtra() || c.scope.module.syntax().Extended[c.name()]
		syntax.Inspect(c.stmt().Body, func(e *syntax.Expr) {
			setsAny := setsAttribute(e) && !e.Items[len(e.Items)-2].Is(syntax.String)
			usesDict := e.Is(syntax.Attribute) && e.Text == "__dict__" || e.Is(syntax.Call) && (e.Word() == "vars" || e.Word() == "locals")
			isOpen = isOpen || setsAny || usesDict
		})
		return !isOpen
	})
}

// mayGain reports whether a member that a class lacks can be there all the same, because
// code assigns it from outside, or it belongs to a subclass that the value may really have.
func (r *review) mayGain(owner value, name string) bool {
	c := owner.class
	if c.scope.module.storesOn(c, name) {
		return true
	}
	if owner.isExact {
		return false
	}
	return r.basesOfHolders(name)[c] || c.scope.module.basesOfHolders(name)[c] || r.module.basesOfHolders(name)[c]
}

type holdersKey struct {
	// module is nil for all those in which a side has changed the name.
	module *module
	name   string
}

// basesOfHolders is the bases of the classes that have a member, in the modules where a side has changed its name.
func (p *project) basesOfHolders(name string) map[*class]bool {
	return checker.Remember(p.tree, holdersKey{name: name}, func() map[*class]bool {
		bases := map[*class]bool{}
		for _, m := range p.changedModules(name) {
			maps.Copy(bases, m.basesOfHolders(name))
		}
		return bases
	})
}

// basesOfHolders is the bases of the module's classes that have a member. A mixin relies on those.
func (m *module) basesOfHolders(name string) map[*class]bool {
	return checker.Remember(m.project.tree, holdersKey{m, name}, func() map[*class]bool {
		bases := map[*class]bool{}
		if !m.mentions(name) {
			return bases
		}
		for _, holder := range m.classes() {
			if !slices.ContainsFunc(holder.declared(), func(ancestor *class) bool { return ancestor.has(name) }) {
				continue
			}
			for _, base := range holder.ancestors()[1:] {
				bases[base] = true
			}
		}
		return bases
	})
}

// isChangedWith reports whether a side has changed a line with a name in the file of the class or of a base.
func (c *class) isChangedWith(name string) bool {
	return slices.ContainsFunc(c.declared(), func(ancestor *class) bool { return c.project().isChangedIn(ancestor.scope.module.path, name) })
}

// classes lists those at the top of a module.
func (m *module) classes() []*class {
	var classes []*class
	syntax.Walk(m.scope().body(), func(s *syntax.Stmt) {
		if s.Kind == syntax.Class {
			classes = append(classes, m.project.classOf(s, m.scope()))
		}
	})
	return classes
}
