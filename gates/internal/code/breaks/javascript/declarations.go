package javascript

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"gitgm/gates/internal/code/breaks/checker"
	"gitgm/gates/internal/code/breaks/javascript/modules"
	"gitgm/gates/internal/code/breaks/javascript/syntax"
	"gitgm/gates/internal/code/paths"
)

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
	o.noteDemands()
	// The imports of a module find it under any ending, and as its folder's index.
	module := strings.TrimSuffix(paths.WithoutExtension(file.Path), "/index")
	for i := range o.list {
		o.list[i].Scope = module
	}
	return o.list
}

// noteDemands adds to a form how many members are required by the types that it names, as far as the file declares them.
// Code that calls a function, or renders a component, may name neither such a type nor any of its members.
func (o *outline) noteDemands() {
	required := map[string]int{}
	for _, d := range o.list {
		if d.Required {
			required[d.Owner]++
		}
	}
	for i, d := range o.list {
		if d.Owner != "" || d.IsImport() {
			continue
		}
		count := 0
		for word := range strings.FieldsSeq(d.Form) {
			count += required[word]
		}
		o.list[i].Form += strconv.Itoa(count)
	}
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

func isOwnPath(specifier string) bool {
	return slices.ContainsFunc(projectPrefixes, func(prefix string) bool { return strings.HasPrefix(specifier, prefix) })
}

func (o *outline) addImport(statement *syntax.Node) {
	for _, specifier := range statement.Items {
		d := declarationAt(specifier, specifier.Name)
		d.Kind = checker.Import
		if isOwnPath(statement.Name) && !specifier.Has(syntax.TypeOnly) {
			d.Kind = checker.ProjectImport
		}
		d.Form = statement.Name
		// A default import is an alias for what its module exports, and not for each default export.
		if specifier.Original != "default" {
			d.Form += " " + specifier.Original
		}
		d.TypeOnly = specifier.Has(syntax.TypeOnly)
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
		if taken := binding.Parent.Parent; taken.Is(syntax.Property) {
			d.Form += taken.Name
		}
		d.Hidden = o.exported[binding.Name] == nil
		if isRequired {
			d.Kind = checker.Import
		}
		if isOwnPath(requiredPath(value)) {
			d.Kind = checker.ProjectImport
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
