package javascript

import (
	"slices"
	"strings"

	"gitgm/gates/internal/code/breaks/checker"
	"gitgm/gates/internal/code/breaks/javascript/modules"
	"gitgm/gates/internal/code/breaks/javascript/syntax"
)

// requiredPath returns what a call of require loads, or "" for any other value.
func requiredPath(value *syntax.Node) string {
	isRequire := value.Is(syntax.Call) && value.Left.Is(syntax.Name) && value.Left.Name == "require"
	if isRequire && len(value.Items) == 1 && value.Items[0].Is(syntax.String) {
		return value.Items[0].Name
	}
	return ""
}

// topRequires lists the variables that a file takes from the project's other modules as it loads.
func topRequires(file *syntax.File) []*syntax.Node {
	var declarators []*syntax.Node
	for _, statement := range file.Root.Items {
		if statement.Is(syntax.Variables) {
			declarators = append(declarators, statement.Items...)
		}
	}
	return slices.DeleteFunc(declarators, func(n *syntax.Node) bool { return !modules.IsRelative(requiredPath(n.Right)) })
}

// checkRequireCycles finds a module that requires this file in turn, before it has set what this file takes from it.
// If that module is loaded first, this file keeps what was there then: nothing.
func (c *fileCheck) checkRequireCycles() {
	for _, taken := range topRequires(c.file) {
		specifier := requiredPath(taken.Right)
		other := c.moduleThatMayLoadThis(specifier)
		if other == nil {
			continue
		}
		for _, back := range topRequires(other) {
			isBack := modules.Resolve(c.tree, other.Path, requiredPath(back.Right)).Path == c.file.Path
			if isBack && isSetAfter(other.CommonJS(), taken.Left, back.Line()) {
				c.report(taken, checker.Fault{Kind: checker.Cycle, Symbol: specifier, Files: []string{other.Path}})
			}
		}
	}
}

// moduleThatMayLoadThis returns the module that a path leads to, or nil if it does not even name this file.
func (c *fileCheck) moduleThatMayLoadThis(specifier string) *syntax.File {
	target := modules.Resolve(c.tree, c.file.Path, specifier)
	if !syntax.IsCode(target.Path) {
		return nil
	}
	source := c.tree.File(target.Path)
	if source == nil || !strings.Contains(source.Text, c.file.ModuleName()) {
		return nil
	}
	return syntax.Of(source)
}

// isSetAfter reports whether a name or a pattern takes from some exports what is only set after a line.
func isSetAfter(exports syntax.CommonJS, taker *syntax.Node, line int) bool {
	isLate := func(value *syntax.Node) bool { return value != nil && value.Line() > line }
	if exports.IsDynamic {
		return false
	}
	takesLate := func(property *syntax.Node) bool { return isLate(exports.Named[property.Name]) }
	return isLate(exports.Whole) || taker.Is(syntax.ObjectPattern) && slices.ContainsFunc(taker.Items, takesLate)
}
