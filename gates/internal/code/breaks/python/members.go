package python

import (
	"slices"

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

// assigned lists what the methods assign to self or cls, and what __slots__ declares.
func (c *class) assigned() map[string][]*binding {
	return c.attributes.get(c.project(), func() map[string][]*binding {
		found := map[string][]*binding{}
		syntax.Walk(c.stmt().Body, func(method *syntax.Stmt) {
			if method.Kind != syntax.Def {
				return
			}
			inside := c.project().scopeOf(method, c.scope)
			for _, store := range storesOf(method) {
				b := &binding{scope: inside}
				if store.isWhole {
					b.annotation = store.stmt.Annotation
					b.compute = func() value { return inside.valueOf(store.stmt.Value) }
				}
				found[store.name] = append(found[store.name], b)
			}
		})
		for _, slots := range c.scope.bindingsOf("__slots__") {
			slots.stmt.Value.Inspect(func(e *syntax.Expr) {
				if e.Is(syntax.String) && len(found[e.Text]) == 0 {
					found[e.Text] = []*binding{{scope: c.scope}}
				}
			})
		}
		return found
	})
}

// store is a method's assignment to an attribute of its first parameter.
type store struct {
	name string
	stmt *syntax.Stmt
	// isWhole is set if the statement is in the method's own scope, and gives the attribute all of its value.
	isWhole bool
}

func storesOf(method *syntax.Stmt) []store {
	receivers := []string{"self"}
	if len(method.Params) > 0 {
		receivers = append(receivers, method.Params[0].Name)
	}
	return storesIn(method.Body, receivers, true)
}

func storesIn(body []*syntax.Stmt, receivers []string, isOwnScope bool) []store {
	var stores []store
	syntax.Walk(body, func(s *syntax.Stmt) {
		// "+=" needs the attribute to be there already.
		if s.Kind == syntax.Assign && s.Text != "" {
			return
		}
		for _, target := range targetsOf(s) {
			for _, leaf := range target.Leaves() {
				if leaf.Is(syntax.Attribute) && slices.Contains(receivers, leaf.X.Dotted()) {
					stores = append(stores, store{leaf.Text, s, isOwnScope && leaf == target && s.Kind == syntax.Assign})
				}
			}
		}
		if setsAttribute(s.Value) && s.Value.Items[len(s.Value.Items)-2].Is(syntax.String) {
			stores = append(stores, store{name: s.Value.Items[len(s.Value.Items)-2].Text, stmt: s})
		}
		if s.Kind == syntax.Def {
			stores = append(stores, storesIn(s.Body, receivers, false)...)
		}
	})
	return stores
}

// targetsOf lists what an assignment, a loop or a "with" assigns.
func targetsOf(s *syntax.Stmt) []*syntax.Expr {
	targets := slices.Clip(s.Targets)
	for _, clause := range s.Clauses {
		if clause.Keyword == "for" {
			targets = append(targets, clause.Target)
		}
		for _, item := range clause.Head.Elements() {
			if item.Is(syntax.As) {
				targets = append(targets, item.Items[0])
			}
		}
	}
	return targets
}

func setsAttribute(e *syntax.Expr) bool {
	return e.Is(syntax.Call) && len(e.Items) >= 2 && (e.Word() == "setattr" || e.Word() == "__setattr__")
}

// makesMembers reports whether the class may have members that its code does not name.
func (c *class) makesMembers() bool {
	return c.isOpen.get(c.project(), func() bool {
		isOpen := c.has("__getattr__") || c.has("__getattribute__") || c.allowsExtra() || c.scope.module.mentions("setattr("+c.name())
		syntax.Inspect(c.stmt().Body, func(e *syntax.Expr) {
			setsAny := setsAttribute(e) && !e.Items[len(e.Items)-2].Is(syntax.String)
			usesDict := e.Is(syntax.Attribute) && e.Text == "__dict__" || e.Is(syntax.Call) && (e.Word() == "vars" || e.Word() == "locals")
			isOpen = isOpen || setsAny || usesDict
		})
		return isOpen
	})
}

// mayGain reports whether a member that a class lacks can be there all the same, because
// changed code assigns it from outside, or has moved it to a class that the value may really have.
func (c *class) mayGain(owner value, name string) bool {
	if c.scope.module.stores(name) {
		return true
	}
	return slices.ContainsFunc(c.project().changedModules(name), func(m *module) bool {
		return !owner.isExact && slices.ContainsFunc(m.classes(), func(other *class) bool {
			return other != c && other.inherits(c) && other.attribute(value{kind: instance, class: other}, name).presence == present
		})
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
