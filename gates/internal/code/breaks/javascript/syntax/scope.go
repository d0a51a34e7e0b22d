package syntax

import (
	"cmp"
	"slices"
)

// Scope is what a block, a function or a generic type declares.
type Scope struct {
	// Names has the declarations of each name, in order.
	Names map[string][]*Node
	// Tests has the calls and operators in a function that may narrow a value's type, by the last name in the value's path.
	Tests map[string][]*Node
}

// Meaning tells values from types, as one name may stand for one of each.
type Meaning uint8

// The meanings.
const (
	AsValue Meaning = 1 << iota
	AsType
	AsEither = AsValue | AsType
)

// Meaning says how a declared name may be used.
func (n *Node) Meaning() Meaning {
	switch n.Kind {
	case Interface, Alias, TypeParameter:
		return AsType
	case Binding, Function, ExportDefault:
		return AsValue
	}
	return AsEither
}

// WithMeaning picks among the declarations of one name.
func WithMeaning(declarations []*Node, meaning Meaning) []*Node {
	differs := func(n *Node) bool { return n.Meaning()&meaning == 0 }
	if !slices.ContainsFunc(declarations, differs) {
		return declarations
	}
	return slices.DeleteFunc(slices.Clone(declarations), differs)
}

// maxDeclarations is how many declarations of one name are kept, so that looking it up stays cheap.
const maxDeclarations = 64

// Lookup finds the declarations that a name means at this node.
func (n *Node) Lookup(name string, meaning Meaning) []*Node {
	for at := n; at != nil; at = at.Parent {
		if at.Scope == nil {
			continue
		}
		found := WithMeaning(at.Scope.Names[name], meaning)
		if len(found) > 0 {
			return found
		}
	}
	return nil
}

func addTo(table map[string][]*Node, name string, n *Node) map[string][]*Node {
	if table == nil {
		table = map[string][]*Node{}
	}
	if len(table[name]) < maxDeclarations {
		table[name] = append(table[name], n)
	}
	return table
}

// enter makes a node the current scope. Its result leaves it again.
func (p *parser) enter(n *Node) (leave func()) {
	outer := p.scope
	n.Scope = &Scope{}
	p.scope = n.Scope
	return func() { p.scope = outer }
}

func (p *parser) declare(n *Node) {
	scope := p.scope
	if n.Has(Var) {
		scope = p.outermost
	}
	scope.Names = addTo(scope.Names, n.Name, n)
}

// noteTest records that a call or an operator looks at a value.
func (p *parser) noteTest(test, value *Node) {
	if value.Is(Name) || value.Is(Member) || value.Is(This) {
		p.outermost.Tests = addTo(p.outermost.Tests, value.Name, test)
	}
}

// Bindings lists the names that a pattern declares.
func (n *Node) Bindings() []*Node {
	switch {
	case n == nil:
		return nil
	case n.Kind == Binding:
		return []*Node{n}
	case n.Kind == Declarator:
		return n.Left.Bindings()
	case n.Kind == Property:
		return n.Right.Bindings()
	}
	var bindings []*Node
	for _, item := range n.Items {
		bindings = append(bindings, item.Bindings()...)
	}
	return bindings
}

// Owner names the closest declaration around a type or a literal. A parameter's type belongs to its function.
func (n *Node) Owner() string {
	for at := n.Parent; at != nil; at = at.Parent {
		switch at.Kind {
		case Declarator:
			if at.Parent.Is(Variables) && at.Left.Is(Binding) {
				return at.Left.Name
			}
		case Property, Function, Class, Interface, Alias, Enum, Namespace:
			if at.Name != "" {
				return at.Name
			}
		}
	}
	return ""
}

// IndexIn finds a node among its siblings, without a pass over them all. It returns -1 if it is not one of them.
func (n *Node) IndexIn(siblings []*Node) int {
	i, _ := slices.BinarySearchFunc(siblings, n, func(a, b *Node) int { return cmp.Compare(a.first, b.first) })
	if i == len(siblings) || siblings[i] != n {
		return -1
	}
	return i
}
