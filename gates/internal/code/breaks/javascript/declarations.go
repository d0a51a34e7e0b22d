package javascript

import (
	"maps"
	"slices"
	"strings"

	"gitgm/gates/internal/code/breaks/checker"
	"gitgm/gates/internal/code/breaks/javascript/modules"
	"gitgm/gates/internal/code/breaks/javascript/syntax"
)

const defaultExport = "default"

// outline collects the declarations of a file.
type outline struct {
	file *syntax.File
	// exported has the names under which other files can import something.
	exported map[string]*syntax.Node
	list     []checker.Declaration
}

func declarations(file *checker.File) []checker.Declaration {
	if modules.IsManifest(file.Path) {
		return modules.Declarations(file)
	}
	parsed := syntax.Of(file)
	if parsed == nil {
		return nil
	}
	o := &outline{file: parsed, exported: exportsOf(parsed)}
	for _, statement := range parsed.Root.Items {
		o.addStatement(statement)
	}
	for _, name := range slices.Sorted(maps.Keys(o.exported)) {
		if parsed.Root.Scope.Names[name] == nil {
			o.addExport(name, o.exported[name])
		}
	}
	return o.list
}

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

func declarationAt(n *syntax.Node, name string) checker.Declaration {
	return checker.Declaration{Name: name, Line: n.Line(), EndLine: n.EndLine()}
}

func (o *outline) addStatement(n *syntax.Node) {
	switch n.Kind {
	case syntax.Import:
		o.addImport(n)
	case syntax.ExportAll:
		// The names that pass through cannot be listed from this file, but whoever imports one names the file.
		star := declarationAt(n, "* from "+n.Name)
		star.Form = n.Name
		o.list = append(o.list, star)
		star.Name = o.file.ModuleName()
		o.list = append(o.list, star)
	case syntax.ExportDefault:
		if n.Left.Name != "" && !n.Left.Is(syntax.Name) {
			o.addStatement(n.Left)
		} else {
			o.addMembers(n.Left, n)
		}
	case syntax.Assign:
		o.addMembers(n.Right, n)
	case syntax.Variables:
		for _, declarator := range n.Items {
			o.addVariable(declarator)
		}
	case syntax.Function, syntax.Class, syntax.Interface, syntax.Alias, syntax.Enum:
		o.addNamed(n, n.Name, n)
	case syntax.Namespace:
		for _, statement := range n.Items {
			o.addStatement(statement)
		}
		o.list = append(o.list, declarationAt(n, n.Name))
	}
}

// projectPrefixes start the paths that usually lead to the project's own code.
var projectPrefixes = []string{".", "@/", "~", "#", "src/"}

func (o *outline) addImport(statement *syntax.Node) {
	isOwn := slices.ContainsFunc(projectPrefixes, func(prefix string) bool { return strings.HasPrefix(statement.Name, prefix) })
	for _, specifier := range statement.Items {
		d := declarationAt(specifier, specifier.Name)
		d.Kind = checker.Import
		if isOwn && !specifier.Has(syntax.TypeOnly) {
			d.Kind = checker.ProjectImport
		}
		d.Form = modifiersOf(specifier) + specifier.Original + " " + statement.Name
		d.Hidden = o.exported[specifier.Name] == nil
		o.list = append(o.list, d)
	}
}

func (o *outline) addVariable(declarator *syntax.Node) {
	value := declarator.Right
	isRequired := value.Is(syntax.Call) && value.Left.Name == "require"
	if declarator.Left.Is(syntax.Binding) && !isRequired {
		o.addNamed(declarator, declarator.Left.Name, value)
		return
	}
	for _, binding := range declarator.Bindings() {
		d := declarationAt(binding, binding.Name)
		d.Form = formOf(value)
		d.Hidden = o.exported[binding.Name] == nil
		if isRequired {
			d.Kind = checker.Import
		}
		o.list = append(o.list, d)
	}
}

// addNamed lists the members first: of two declarations that span the same lines, the later is taken to hold them.
func (o *outline) addNamed(n *syntax.Node, name string, value *syntax.Node) {
	o.addMembers(n, n)
	d := declarationAt(n, name)
	d.Form = formOf(n)
	d.Body = bodyHash(n, name)
	d.Owner = n.Owner()
	d.Hidden = o.exported[name] == nil && d.Owner == ""
	if value.Is(syntax.Function) {
		d.Kind = checker.Function
	}
	o.list = append(o.list, d)
}

// addExport adds a name that the file exports and does not declare.
func (o *outline) addExport(name string, n *syntax.Node) {
	d := checker.Declaration{Name: name, Line: n.Line(), Form: formOf(n)}
	switch {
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
