package javascript

import (
	"slices"

	"gitgm/gates/internal/code/breaks/javascript/syntax"
	"gitgm/gates/internal/code/source"
)

// isOutOfFocus reports whether a statement, an element or a class's member can be passed over.
// One component or one suite of tests can be thousands of lines long, and lead to most of a project.
func (c *fileCheck) isOutOfFocus(n *syntax.Node) bool {
	standsAlone := n.Parent.Is(syntax.Block) || n.Is(syntax.Element) || n.Parent.Is(syntax.Class) && n.Is(syntax.Property)
	if !standsAlone || c.focus.Touches(n.Line(), n.EndLine()) {
		return false
	}
	isFocusedName := func(token source.Token) bool { return c.focusedNames[token.Text] }
	return len(c.focusedNames) == 0 || !slices.ContainsFunc(n.Tokens, isFocusedName)
}

// focusOnUses follows a variable whose type is inferred, as its uses need not name what has changed.
func (c *fileCheck) focusOnUses(n *syntax.Node) {
	if c.focus.Whole || !n.Is(syntax.Declarator) || n.Type != nil || isCode(n.Right) {
		return
	}
	isParameter := !n.Parent.Is(syntax.Variables)
	if isParameter && !c.focus.Touches(n.Line(), n.EndLine()) {
		return
	}
	for _, binding := range n.Left.Bindings() {
		c.focusedNames[binding.Name] = true
	}
}

// isCode reports whether a value is a function, bare or wrapped. Its callers are not at fault for a change in its body.
func isCode(value *syntax.Node) bool {
	return value.Is(syntax.Function) || value.Is(syntax.Call) && len(value.Items) > 0 && value.Items[0].Is(syntax.Function)
}
