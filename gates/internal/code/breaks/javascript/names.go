package javascript

import (
	"path"
	"slices"
	"strings"

	"gitgm/gates/internal/code/breaks/checker"
	"gitgm/gates/internal/code/breaks/javascript/modules"
	"gitgm/gates/internal/code/breaks/javascript/syntax"
)

// checkBound finds a name that nothing declares. A global that is not listed is such a fault on both sides of a merge too.
func (c *fileCheck) checkBound(n *syntax.Node) {
	isProbed := n.Parent.Is(syntax.Unary) && n.Parent.Name == "typeof" && !c.file.IsTyped
	if isProbed || len(n.Lookup(n.Name, syntax.AsEither)) > 0 || c.isGlobal(n) {
		return
	}
	c.report(n, checker.Fault{Kind: checker.Unresolved, Symbol: n.Name, Causes: []string{n.Name}})
}

func (c *fileCheck) isGlobal(n *syntax.Node) bool {
	isType := n.Is(syntax.TypeName)
	switch {
	case globals()[n.Name], isType && globalTypes()[n.Name]:
		return true
	case isType && (strings.HasPrefix(n.Name, "HTML") || strings.HasPrefix(n.Name, "SVG")) && strings.HasSuffix(n.Name, "Element"):
		return true
	case testGlobals()[n.Name]:
		return c.hasTestGlobals()
	}
	return c.isNewGlobal(n.Name)
}

// hasTestGlobals is false only for a file that has to import what its tests are written with.
func (c *fileCheck) hasTestGlobals() bool {
	declared := c.file.Root.Scope.Names
	importsThem := declared["describe"] != nil || declared["it"] != nil || declared["test"] != nil
	return !importsThem || modules.HasTestGlobals(c.tree, path.Dir(c.file.Path))
}

type newGlobalKey string

// maxGlobalFiles is how many changed files are searched for the declaration of a global.
const maxGlobalFiles = 40

// isNewGlobal reports whether a file that either side has changed gives a name to all others.
func (c *fileCheck) isNewGlobal(name string) bool {
	return checker.Remember(c.tree, newGlobalKey(name), func() bool {
		changed := c.tree.ChangedWith(name)
		return slices.ContainsFunc(changed[:min(len(changed), maxGlobalFiles)], func(other string) bool {
			return declaresGlobal(c.tree.File(other), name)
		})
	})
}

var globalObjects = []string{"globalThis", "window", "global"}

func declaresGlobal(file *checker.File, name string) bool {
	if file == nil {
		return false
	}
	isSet := func(object string) bool { return strings.Contains(file.Text, object+"."+name+" =") }
	if slices.ContainsFunc(globalObjects, isSet) {
		return true
	}
	parsed := syntax.Of(file)
	if parsed == nil {
		return false
	}
	isScript := !parsed.IsModule && !parsed.CommonJS().IsUsed && !strings.Contains(file.Text, "require(")
	if isScript && parsed.Root.Scope.Names[name] != nil {
		return true
	}
	return slices.ContainsFunc(parsed.Root.Items, func(n *syntax.Node) bool {
		return n.Is(syntax.Namespace) && n.Name == "global" && n.Scope != nil && n.Scope.Names[name] != nil
	})
}

func (c *fileCheck) checkTypeName(n *syntax.Node) {
	switch {
	case n.Left == nil:
		c.checkBound(n)
	case c.resolver.FindType(n).IsMissing:
		c.report(n, c.traced(checker.Unresolved, checker.Symbol(n.Left.Name, n.Name), n))
	}
	if n.Left == nil && n.Name == "Pick" && len(n.Generics) == 2 {
		c.checkKeys(n.Generics[0], n.Generics[1])
	}
}

// checkKeys judges the members that a type names in strings, as in User['name'].
func (c *fileCheck) checkKeys(object, keys *syntax.Node) {
	listed := []*syntax.Node{keys}
	if keys.Is(syntax.Union) {
		listed = keys.Items
	}
	for _, key := range listed {
		if key.Is(syntax.String) && c.compiler.ChecksTypes {
			c.checkHas(key, c.resolver.Evaluate(object), object)
		}
	}
}
