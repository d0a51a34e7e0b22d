package javascript

import (
	"maps"

	"gitgm/gates/internal/code/breaks/checker"
	"gitgm/gates/internal/code/breaks/javascript/syntax"
)

const defaultExport = "default"

func exportsOf(file *syntax.File) map[string]*syntax.Node {
	exported := maps.Clone(file.CommonJS().Named)
	if whole := file.CommonJS().Whole; whole.Is(syntax.Object) {
		for _, property := range whole.Items {
			if property.Name != "" {
				exported[property.Name] = property
			}
		}
	}
	for name, nodes := range file.Exports {
		exported[name] = nodes[0]
	}
	return exported
}

// addExport adds a name that the file exports and does not declare.
func (o *outline) addExport(name string, n *syntax.Node) {
	d := checker.Declaration{Name: name, Line: n.Line(), Form: formOf(n)}
	switch {
	case n.Is(syntax.Function):
		d.Kind = checker.Function
	case n.Is(syntax.ExportSpecifier) && n.Left == nil:
		d.Kind = checker.Import
		d.Form = n.Original + " " + n.Parent.Name
	case n.Is(syntax.ExportSpecifier):
		d.Form = o.localForm(n.Left)
	case n.Is(syntax.ExportDefault):
		// Each importer has its own name for it, but all name the file.
		d.Owner = o.file.ModuleName()
		d.Form = o.localForm(n.Left)
	}
	o.list = append(o.list, d)
}

// localForm is the form of a value, or of the declaration that it names.
func (o *outline) localForm(value *syntax.Node) string {
	declared := o.file.Root.Scope.Names[value.Name]
	switch {
	case !value.Is(syntax.Name) || declared == nil:
		return formOf(value)
	case declared[0].Is(syntax.Binding):
		return formOf(declared[0].Parent)
	}
	return formOf(declared[0])
}
