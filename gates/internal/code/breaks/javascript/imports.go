package javascript

import (
	"slices"
	"strings"
	"unicode"

	"gitgm/gates/internal/code/breaks/checker"
	"gitgm/gates/internal/code/breaks/javascript/modules"
	"gitgm/gates/internal/code/breaks/javascript/syntax"
)

// checkImports judges the statements in focus. One that is not in focus is old, and so its own side has kept it working.
func (c *fileCheck) checkImports() {
	for _, statement := range c.file.Root.Items {
		hasSource := statement.Is(syntax.Import) || statement.Is(syntax.ExportAll) || statement.Is(syntax.Export) && statement.Name != ""
		if !hasSource || !c.focus.Touches(statement.Line(), statement.EndLine()) {
			continue
		}
		c.checkPath(statement, statement.Name)
		for _, specifier := range statement.Items {
			c.checkSpecifier(specifier)
		}
	}
	if c.compiler.NoUnusedLocals {
		c.checkUnused()
	}
}

func (c *fileCheck) checkSpecifier(specifier *syntax.Node) {
	if !c.focus.Touches(specifier.Line(), specifier.EndLine()) && !c.focus.Touches(specifier.Parent.EndLine(), specifier.Parent.EndLine()) {
		return
	}
	// Under its own name, each use is in focus by itself.
	if specifier.Name != specifier.Original && !c.focus.Whole {
		c.focusedNames[specifier.Name] = true
	}
	if !c.resolver.Imported(specifier).IsMissing {
		return
	}
	from := modules.Resolve(c.tree, c.file.Path, specifier.Parent.Name).Path
	fault := checker.Fault{Kind: checker.Unresolved, Symbol: specifier.Original, Causes: []string{specifier.Original}, Files: []string{from}}
	if specifier.Original == defaultExport {
		fault.Symbol = specifier.Name
		fault.Causes = append(fault.Causes, specifier.Name)
	}
	c.report(specifier, fault)
}

func (c *fileCheck) checkPath(at *syntax.Node, specifier string) {
	target := modules.Resolve(c.tree, c.file.Path, specifier)
	if !target.IsMissing {
		return
	}
	fault := checker.Fault{Kind: checker.Unresolved, Symbol: specifier, IsPath: true, Files: target.Tried}
	if !modules.IsRelative(specifier) {
		name, _ := modules.SplitPackage(specifier)
		fault.Causes = []string{specifier, name}
	}
	c.report(at, fault)
}

// pathTakers are the methods whose first argument is a module's path, by their object.
var pathTakers = map[string][]string{
	"jest":    {"mock", "doMock", "unmock", "dontMock", "requireActual", "requireMock", "createMockFromModule", "unstable_mockModule"},
	"vi":      {"mock", "doMock", "importActual", "importMock"},
	"require": {"resolve"},
}

func (c *fileCheck) checkCalledPath(call *syntax.Node) {
	if len(call.Items) == 0 || !call.Items[0].Is(syntax.String) {
		return
	}
	callee := call.Left
	isRequire := callee.Is(syntax.Name) && callee.Name == "require"
	takesPath := callee.Is(syntax.Member) && slices.Contains(pathTakers[callee.Left.Name], callee.Name)
	isVirtual := len(call.Items) > 2
	if isRequire || takesPath && !isVirtual {
		c.checkPath(call.Items[0], call.Items[0].Name)
	}
}

// checkUnused finds the imports whose name stands nowhere else in the code.
func (c *fileCheck) checkUnused() {
	counts := map[string]int{}
	var templates strings.Builder
	for _, token := range c.file.Source.Tokens {
		counts[token.Text]++
		if strings.HasPrefix(token.Text, "`") {
			templates.WriteString(token.Text)
		}
	}
	for _, comment := range c.file.Source.Comments {
		if strings.Contains(comment.Text, "@") {
			templates.WriteString(comment.Text) // a @link or a @jsx is a use
		}
	}
	for word := range strings.FieldsFuncSeq(templates.String(), isPunctuation) {
		counts[word]++
	}
	for _, statement := range c.file.Root.Items {
		if !statement.Is(syntax.Import) {
			continue
		}
		for _, specifier := range statement.Items {
			isExempt := specifier.Name == "React" || strings.HasPrefix(specifier.Name, "_")
			if counts[specifier.Name] == 1 && !isExempt {
				c.report(specifier, checker.Fault{Kind: checker.Unused, Symbol: specifier.Name})
			}
		}
	}
}

func isPunctuation(r rune) bool {
	return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '_' && r != '$'
}
