package javascript

import (
	"slices"

	"gitgm/gates/internal/code/breaks/checker"
	"gitgm/gates/internal/code/breaks/javascript/syntax"
)

// checkBound finds a name that nothing declares. A global that is not listed is such a fault on both sides of a merge too.
func (c *fileCheck) checkBound(n *syntax.Node) {
	isProbed := n.Parent.Is(syntax.Unary) && n.Parent.Name == "typeof" && !c.file.IsTyped
	if isProbed || len(n.Lookup(n.Name, syntax.AsEither)) > 0 || isListedGlobal(n) {
		return
	}
	global := c.changedGlobal(n.Name)
	if global == scriptGlobal {
		return
	}
	mayBeGlobal := testGlobals()[n.Name] && c.hasTestGlobals()
	isUnsure := mayBeGlobal || global == maybeGlobal
	c.report(n, checker.Fault{Kind: checker.Unresolved, Symbol: n.Name, Causes: []string{n.Name}, Unsure: isUnsure})
}

// checkValue finds a name that is there only as a type, where a value is needed.
func (c *fileCheck) checkValue(n *syntax.Node) {
	around := n.Parent
	isUsed := around.Is(syntax.Member) || around.Is(syntax.Call) || around.Is(syntax.New) || around.Is(syntax.Element) || around.Is(syntax.Binary)
	isGlobal := globals()[n.Name] || sharedNames()[n.Name]
	if !c.file.IsTyped || !isUsed || isGlobal || c.file.IsAmbient() {
		return
	}
	declarations := n.Lookup(n.Name, syntax.AsValue)
	isType := len(declarations) == 1 && declarations[0].Has(syntax.TypeOnly)
	if len(declarations) == 1 && !isType && around.Left == n {
		found := c.resolver.Find(n, n.Name, syntax.AsEither).Declarations
		isType = len(found) > 0 && len(syntax.WithMeaning(found, syntax.AsValue)) == 0
	}
	if isType && !isInType(n) {
		c.report(n, c.traced(checker.Mismatch, n.Name, n))
	}
}

func isInType(n *syntax.Node) bool {
	return slices.ContainsFunc([]syntax.Kind{syntax.TypeOf, syntax.ObjectType, syntax.Interface}, func(kind syntax.Kind) bool { return n.Enclosing(kind) != nil })
}

// checkAssigned finds an assignment to a constant.
func (c *fileCheck) checkAssigned(target *syntax.Node) {
	if !target.Is(syntax.Name) {
		return
	}
	declarations := target.Lookup(target.Name, syntax.AsValue)
	if len(declarations) == 1 && declarations[0].Has(syntax.Const) {
		c.report(target, checker.Fault{Kind: checker.Mismatch, Symbol: target.Name, Causes: []string{target.Name}})
	}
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
