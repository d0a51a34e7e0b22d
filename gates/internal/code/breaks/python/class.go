package python

import (
	"slices"
	"strings"

	"gitgm/gates/internal/code/breaks/python/syntax"
)

// class is a class of the project, or a base from a library.
type class struct {
	// scope is nil for a library's class.
	scope *scope
	// traits and provides describe a library's class.
	traits   trait
	provides func(name string) bool

	lineage       lazy[[]*class]
	attributes    lazy[map[string][]*binding]
	isClosed      lazy[bool]
	allFields     lazy[[]parameter]
	attrsFields   lazy[[]parameter]
	isKnownRecord lazy[bool]
	duties        lazy[[]duty]
}

func (p *project) classOf(stmt *syntax.Stmt, around *scope) *class {
	if p.classes[stmt] == nil {
		p.classes[stmt] = &class{scope: p.scopeOf(stmt, around)}
	}
	return p.classes[stmt]
}

func (c *class) stmt() *syntax.Stmt { return c.scope.owner }
func (c *class) name() string       { return c.stmt().Text }
func (c *class) project() *project  { return c.scope.module.project }

// value is what the class statement binds. An unknown decorator may make anything of it.
func (c *class) value() value {
	for _, decorator := range c.stmt().Decorators {
		isMark := strings.HasPrefix(decorator.Head().Dotted(), "pytest.mark.")
		if !isMark && !c.isByAttrs(decorator) && !keepsClass(c.scope.parent.valueOf(decorator.Head()).libraryWord()) {
			return value{}
		}
	}
	return value{kind: classValue, class: c, isExact: true}.via(c.name(), c.scope.module)
}

func (c *class) isByAttrs(decorator *syntax.Expr) bool {
	return isAttrsDecorator(c.scope.parent.valueOf(decorator.Head()).name) && decorator.Argument("these") == nil
}

// maxAncestors bounds the search for a member.
const maxAncestors = 64

// ancestors lists the class and its bases, in the order in which Python searches them.
func (c *class) ancestors() []*class {
	if c.scope == nil {
		return []*class{c}
	}
	lineage := c.lineage.get(c.project(), func() []*class {
		lineage := []*class{c}
		for _, base := range c.bases() {
			inherited := base.ancestors()
			// A base that two others share comes after both.
			lineage = slices.DeleteFunc(lineage, func(earlier *class) bool {
				return earlier != c && earlier != unknownBase && slices.Contains(inherited, earlier)
			})
			lineage = append(lineage, inherited...)
			if len(lineage) > maxAncestors {
				return nil
			}
		}
		return lineage
	})
	if lineage == nil {
		return []*class{c, unknownBase}
	}
	return lineage
}

func (c *class) bases() []*class {
	var bases []*class
	if slices.ContainsFunc(c.stmt().Decorators, c.isByAttrs) {
		bases = append(bases, attrsBase)
	}
	for _, e := range c.stmt().Bases {
		if e.Is(syntax.Keyword) && e.Text != "metaclass" {
			continue
		}
		base := c.scope.parent.valueOf(e.Head())
		switch {
		case e.Is(syntax.Keyword) && c.scope.parent.valueOf(e.X).name == "abc.ABCMeta":
			bases = append(bases, abstractBase)
		case e.Is(syntax.Call):
			bases = append(bases, unknownBase)
		case base.kind == classValue && base.isExact:
			bases = append(bases, base.class)
		case base.kind == library && libraryBases[base.name] != nil:
			bases = append(bases, libraryBases[base.name])
		default:
			bases = append(bases, unknownBase)
		}
	}
	return bases
}

// is reports whether the class inherits one of some traits.
func (c *class) is(t trait) bool {
	return slices.ContainsFunc(c.ancestors(), func(ancestor *class) bool { return ancestor.traits&t != 0 })
}

func (c *class) inherits(base *class) bool { return slices.Contains(c.ancestors(), base) }

// isProtocol reports whether the class is one itself, and does not just implement one.
func (c *class) isProtocol() bool { return c.scope != nil && namesBase(c.stmt(), "Protocol") }

func namesBase(class *syntax.Stmt, word string) bool {
	return slices.ContainsFunc(class.Bases, func(base *syntax.Expr) bool { return base.Word() == word })
}

// declared lists the project's own classes among the ancestors.
func (c *class) declared() []*class {
	return slices.DeleteFunc(slices.Clone(c.ancestors()), func(ancestor *class) bool { return ancestor.scope == nil })
}

// defines reports whether the body of the class or of a base binds a name.
func (c *class) defines(name string) bool {
	return slices.ContainsFunc(c.declared(), func(ancestor *class) bool { return len(ancestor.scope.bindingsOf(name)) > 0 })
}

// constructsItself reports whether a call of the class gives an instance of it.
func (c *class) constructsItself() bool { return !c.defines("__new__") }

// trail leads through the class and each of its bases.
func (c *class) trail() value {
	var v value
	for _, ancestor := range slices.Backward(c.declared()) {
		v = v.via(ancestor.name(), ancestor.scope.module)
	}
	return v
}
