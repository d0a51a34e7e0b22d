package javascript

import (
	"slices"

	"gitgm/gates/internal/code/breaks/checker"
	"gitgm/gates/internal/code/breaks/javascript/modules"
	"gitgm/gates/internal/code/breaks/javascript/syntax"
)

// checkCycles finds a class or a constant that the file needs while it loads, from a module that imports the file in turn.
// If that module is loaded first, the value is not there yet. Any other cycle of imports does no harm.
func (c *fileCheck) checkCycles() {
	judged := map[*syntax.Node]bool{}
	c.file.Root.Walk(func(n *syntax.Node) bool {
		if specifier := importOf(n); specifier != nil && !judged[specifier] {
			judged[specifier] = true
			c.checkCycle(specifier)
		}
		isField := n.Parent.Is(syntax.Class) && n.Is(syntax.Property) && !n.Has(syntax.Static)
		return !isField && !n.Is(syntax.Function) && !n.Is(syntax.Export) && !n.Is(syntax.TypeOf)
	})
}

// importOf returns the specifier that gives a name its value, or nil.
func importOf(name *syntax.Node) *syntax.Node {
	if !name.Is(syntax.Name) {
		return nil
	}
	declarations := name.Lookup(name.Name, syntax.AsValue)
	if len(declarations) != 1 || !declarations[0].Is(syntax.ImportSpecifier) {
		return nil
	}
	return declarations[0]
}

func (c *fileCheck) checkCycle(specifier *syntax.Node) {
	statement := specifier.Parent
	other := c.moduleThatMayLoadThis(statement.Name)
	if other == nil || !checker.Remember(c.tree, loadKey{c.file, other}, func() bool { return c.loads(other) }) {
		return
	}
	// A function is there before its module has run.
	isLate := func(declared *syntax.Node) bool {
		return declared.File == other && !declared.Is(syntax.Function) && declared.Meaning()&syntax.AsValue != 0
	}
	if slices.ContainsFunc(c.resolver.Imported(specifier).Declarations, isLate) {
		c.report(statement, checker.Fault{Kind: checker.Cycle, Symbol: statement.Name, Files: []string{other.Path}})
	}
}

type loadKey struct{ loaded, loader *syntax.File }

// loads reports whether another module imports this file when it runs. TypeScript drops an import that gives only types.
func (c *fileCheck) loads(other *syntax.File) bool {
	isOfThisFile := func(statement *syntax.Node) bool {
		return modules.Resolve(c.tree, other.Path, statement.Name).Path == c.file.Path
	}
	isImported := func(n *syntax.Node) bool { return n.Is(syntax.Import) && !n.Has(syntax.TypeOnly) && isOfThisFile(n) }
	if !slices.ContainsFunc(other.Root.Items, isImported) {
		return false
	}
	isUsed := !other.IsTyped
	other.Root.Walk(func(n *syntax.Node) bool {
		specifier := importOf(n)
		isUsed = isUsed || specifier != nil && isImported(specifier.Parent) || isImported(n) && len(n.Items) == 0
		return !isUsed && !n.Is(syntax.TypeOf)
	})
	return isUsed
}
