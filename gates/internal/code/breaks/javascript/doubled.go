package javascript

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"gitgm/gates/internal/code/breaks/checker"
	"gitgm/gates/internal/code/breaks/javascript/syntax"
)

func (c *fileCheck) reportDoubled(symbol string, first, second *syntax.Node) {
	twin := checker.Place{Path: c.file.Path, Line: first.Line()}
	c.report(second, checker.Fault{Kind: checker.Doubled, Symbol: symbol, Twin: twin})
}

// checkScope finds the names that one scope declares twice.
func (c *fileCheck) checkScope(n *syntax.Node) {
	owner := ""
	if n.Is(syntax.Enum) {
		owner = n.Name
	}
	for _, name := range slices.Sorted(maps.Keys(n.Scope.Names)) {
		declarations := n.Scope.Names[name]
		// A function's body cannot declare a parameter again.
		if n.Is(syntax.Block) && n.Parent.Is(syntax.Function) && !declarations[0].Has(syntax.Var) && declarations[0].Is(syntax.Binding) {
			params := slices.DeleteFunc(slices.Clone(n.Parent.Scope.Names[name]), func(d *syntax.Node) bool { return !d.Is(syntax.Binding) })
			declarations = append(params, declarations...)
		}
		c.checkClashes(checker.Symbol(owner, name), declarations, c.clash)
	}
	if n == c.file.Root {
		for _, name := range slices.Sorted(maps.Keys(c.file.Exports)) {
			c.checkClashes(name, c.file.Exports[name], exportsClash)
		}
		for _, pair := range c.file.CommonJS().Repeated {
			c.reportDoubled("exports."+pair[0].Left.Name, pair[0], pair[1])
		}
	}
}

func (c *fileCheck) checkClashes(symbol string, nodes []*syntax.Node, clash func(a, b *syntax.Node) bool) {
	for i, second := range nodes {
		for _, first := range nodes[:i] {
			if clash(first, second) {
				c.reportDoubled(symbol, first, second)
				return
			}
		}
	}
}

// clash reports whether two declarations cannot share a name.
func (c *fileCheck) clash(a, b *syntax.Node) bool {
	either := func(kind syntax.Kind) bool { return a.Is(kind) || b.Is(kind) }
	switch {
	case a.Is(syntax.ImportSpecifier) && b.Is(syntax.ImportSpecifier):
		return true
	case either(syntax.Namespace), either(syntax.TypeParameter), c.meaningOf(a)&c.meaningOf(b) == 0:
		return false
	case a.Is(syntax.Function) && b.Is(syntax.Function):
		return a.HasBody() && b.HasBody()
	case either(syntax.Interface):
		return either(syntax.Alias) || either(syntax.Enum) || either(syntax.ImportSpecifier)
	case a.Is(syntax.Enum) && b.Is(syntax.Enum):
		// Enums merge, unless both count from zero or they share a member.
		return len(a.Items) > 0 && len(b.Items) > 0 && (a.Items[0].Right == nil && b.Items[0].Right == nil || a.Scope.Names[b.Items[0].Name] != nil)
	}
	isLoose := func(n *syntax.Node) bool { return n.Has(syntax.Var) || n.Is(syntax.Function) }
	return !isLoose(a) || !isLoose(b)
}

// meaningOf looks through an import. A library's is taken for a value, unless it is imported as a type.
func (c *fileCheck) meaningOf(declared *syntax.Node) syntax.Meaning {
	switch {
	case !declared.Is(syntax.ImportSpecifier):
		return declared.Meaning()
	case declared.Has(syntax.TypeOnly):
		return syntax.AsType
	}
	var meaning syntax.Meaning
	for _, source := range c.resolver.Imported(declared).Declarations {
		meaning |= source.Meaning()
	}
	return cmp.Or(meaning, syntax.AsValue)
}

// exportsClash leaves two declarations to the check of their scope.
func exportsClash(a, b *syntax.Node) bool {
	if a.Is(syntax.ExportDefault) && b.Is(syntax.ExportDefault) {
		isOverload := a.Left.Is(syntax.Function) && !a.Left.HasBody()
		return !isOverload && !a.Left.Is(syntax.Interface) && !b.Left.Is(syntax.Interface)
	}
	return a.Is(syntax.ExportSpecifier) && b.Is(syntax.ExportSpecifier)
}

// checkDoubledMembers judges a class, a type, an object or the attributes of an element.
func (c *fileCheck) checkDoubledMembers(n *syntax.Node) {
	type memberKey struct {
		name  string
		flags syntax.Flags
	}
	seen := map[memberKey]*syntax.Node{}
	for _, member := range n.Items {
		isOverload := member.Has(syntax.Method) && !member.Right.HasBody()
		if !member.Is(syntax.Property) || member.Has(syntax.Signature) || isOverload {
			continue
		}
		key := memberKey{member.Name, member.Flags & (syntax.Static | syntax.Getter | syntax.Setter)}
		if member.Left != nil {
			key.name = constantText(member.Left)
		}
		if first := seen[key]; first != nil && key.name != "" {
			c.reportDoubled(checker.Symbol(nameOf(n), key.name), first, member)
		}
		seen[key] = member
	}
}

// nameOf names a class, a type, a literal or an element's component.
func nameOf(n *syntax.Node) string {
	if !n.Is(syntax.Element) {
		return cmp.Or(n.Name, n.Owner())
	}
	if n.Left != nil {
		return n.Left.Name
	}
	return n.Tokens[1].Text
}

// constantText spells a string, a number or a path of names. For any other expression it is empty.
func constantText(n *syntax.Node) string {
	switch n.Kind {
	case syntax.String, syntax.Number, syntax.Name:
		return n.Name
	case syntax.Member:
		if object := constantText(n.Left); object != "" {
			return object + "." + n.Name
		}
	}
	return ""
}

func (c *fileCheck) checkDoubledCases(n *syntax.Node) {
	var values []*syntax.Node
	for _, clause := range n.Items {
		if clause.Left != nil {
			values = append(values, clause.Left)
		}
	}
	for _, pair := range repeated(values) {
		c.reportDoubled("case "+constantText(pair[0]), pair[0], pair[1])
	}
}

// checkDoubledEntries judges a registry: a list that a file keeps outside its functions, or that one returns.
// Where much of a list repeats, or a flag or a number does, that is what the list is for.
func (c *fileCheck) checkDoubledEntries(list *syntax.Node) {
	isOdd := func(entry *syntax.Node) bool {
		return entry.Is(syntax.Number) || entry.Is(syntax.String) && strings.HasPrefix(entry.Name, "-")
	}
	isRegistry := list.Enclosing(syntax.Function) == nil || list.Parent.Is(syntax.Return)
	if !isRegistry || list.Parent.Is(syntax.Array) || slices.ContainsFunc(list.Items, isOdd) {
		return
	}
	pairs := repeated(list.Items)
	if 3*len(pairs) > len(list.Items) {
		return
	}
	for _, pair := range pairs {
		c.reportDoubled(checker.Symbol(list.Owner(), constantText(pair[0])), pair[0], pair[1])
	}
}

// checkDoubledArms judges the strings of a union.
func (c *fileCheck) checkDoubledArms(union *syntax.Node) {
	values := slices.DeleteFunc(slices.Clone(union.Items), func(arm *syntax.Node) bool { return !arm.Is(syntax.String) })
	for _, pair := range repeated(values) {
		c.reportDoubled(checker.Symbol(union.Owner(), constantText(pair[0])), pair[0], pair[1])
	}
}

// repeated pairs each constant with an earlier one that is the same.
func repeated(values []*syntax.Node) [][2]*syntax.Node {
	type constant struct {
		kind syntax.Kind
		text string
	}
	var pairs [][2]*syntax.Node
	seen := map[constant]*syntax.Node{}
	for _, value := range values {
		key := constant{value.Kind, constantText(value)}
		if first := seen[key]; first != nil && key.text != "" {
			pairs = append(pairs, [2]*syntax.Node{first, value})
		}
		seen[key] = value
	}
	return pairs
}
