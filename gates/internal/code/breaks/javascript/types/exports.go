package types

import (
	"strings"

	"gitgm/gates/internal/code/breaks/javascript/modules"
	"gitgm/gates/internal/code/breaks/javascript/syntax"
)

// Found is what a name means, past all imports. It is zero if that cannot be told.
type Found struct {
	Declarations []*syntax.Node
	// Value is set for what has no declaration: a whole module, or an export of CommonJS.
	Value     *Type
	IsMissing bool
}

// Module returns the file that a path at a node means, or nil if it cannot be read.
func (r *Resolver) Module(at *syntax.Node, specifier string) *syntax.File {
	target := modules.Resolve(r.tree, at.File.Path, specifier)
	if !syntax.IsCode(target.Path) {
		return nil
	}
	return syntax.Of(r.tree.File(target.Path))
}

// Find follows a name from where it is used.
func (r *Resolver) Find(at *syntax.Node, name string, meaning syntax.Meaning) Found {
	return r.follow(at.Lookup(name, meaning), meaning)
}

// follow passes through specifiers and default exports. A name that is missing further on is not the user's fault.
func (r *Resolver) follow(declarations []*syntax.Node, meaning syntax.Meaning) Found {
	var found Found
	for _, declared := range declarations {
		var next Found
		switch {
		case declared.Kind == syntax.ExportDefault && declared.Left.Is(syntax.Name), declared.Kind == syntax.ExportSpecifier && declared.Left != nil:
			next = bounded(r, func() Found { return r.Find(declared, declared.Left.Name, syntax.AsEither) })
		case declared.Kind == syntax.ImportSpecifier, declared.Kind == syntax.ExportSpecifier:
			next = r.Imported(declared)
		case declared.Kind == syntax.ExportDefault && (declared.Left.Is(syntax.Class) || declared.Left.Is(syntax.Interface) || declared.Left.Is(syntax.Function)):
			next.Declarations = []*syntax.Node{declared.Left}
		default:
			next.Declarations = []*syntax.Node{declared}
		}
		if next.Value != nil || len(next.Declarations) == 0 {
			return Found{Value: next.Value}
		}
		found.Declarations = append(found.Declarations, syntax.WithMeaning(next.Declarations, meaning)...)
		r.steps += len(found.Declarations)
	}
	return found
}

// Imported finds what a specifier takes from its source.
func (r *Resolver) Imported(specifier *syntax.Node) Found {
	file := r.Module(specifier, specifier.Parent.Name)
	if specifier.Original == "*" {
		return Found{Value: r.moduleType(file)}
	}
	return r.Export(file, specifier.Original)
}

func (r *Resolver) moduleType(file *syntax.File) *Type {
	if file == nil {
		return nil
	}
	return &Type{Kind: Module, Name: file.ModuleName(), File: file.Path, module: file}
}

type exportKey struct {
	file *syntax.File
	name string
}

// Export finds what a file exports under a name. The file may be nil.
func (r *Resolver) Export(file *syntax.File, name string) Found {
	if file == nil {
		return Found{}
	}
	return remembered(r, r.exports, exportKey{file, name}, func() Found { return r.search(file, name, map[*syntax.File]bool{}) })
}

func (r *Resolver) search(file *syntax.File, name string, searched map[*syntax.File]bool) Found {
	searched[file] = true
	switch {
	case len(file.Exports[name]) > 0:
		return r.follow(file.Exports[name], syntax.AsEither)
	case file.IsAmbient(), file.Exports["="] != nil:
		return Found{}
	case file.CommonJS().IsUsed:
		return r.commonExport(file, name)
	case name == "default":
		return Found{IsMissing: true}
	}
	isMissing := true
	for _, star := range file.Stars {
		found := bounded(r, func() Found { return r.searchStar(star, name, searched) })
		if len(found.Declarations) > 0 || found.Value != nil {
			return found
		}
		isMissing = isMissing && found.IsMissing
	}
	return Found{IsMissing: isMissing}
}

// passingOn are the words without which a file can only export the names that it holds.
var passingOn = []string{"export *", "export*", "export type *", "export =", "exports"}

func (r *Resolver) searchStar(star *syntax.Node, name string, searched map[*syntax.File]bool) Found {
	target := modules.Resolve(r.tree, star.File.Path, star.Name)
	if !syntax.IsCode(target.Path) {
		return Found{}
	}
	file := r.tree.File(target.Path)
	if file == nil || file.TooLarge {
		return Found{}
	}
	// A barrel may name hundreds of files, and most need not be parsed.
	mayHave := strings.Contains(file.Text, name)
	for _, words := range passingOn {
		mayHave = mayHave || strings.Contains(file.Text, words)
	}
	if !mayHave {
		return Found{IsMissing: true}
	}
	parsed := syntax.Of(file)
	switch {
	case parsed == nil:
		return Found{}
	case searched[parsed]:
		return Found{IsMissing: true}
	}
	return r.search(parsed, name, searched)
}

func (r *Resolver) commonExport(file *syntax.File, name string) Found {
	exports := r.required(file)
	if name == "default" {
		if file.CommonJS().Named[name] != nil {
			return Found{}
		}
		return Found{Value: exports}
	}
	member := r.Member(exports, name)
	return Found{Value: member.Type(), IsMissing: member.IsMissing}
}

// required is what require gives for a file.
func (r *Resolver) required(file *syntax.File) *Type {
	if file == nil {
		return nil
	}
	exports := file.CommonJS()
	switch {
	case file.Exports["="] != nil:
		return r.valueOf(r.follow(file.Exports["="], syntax.AsValue))
	case !exports.IsUsed:
		return r.moduleType(file)
	case exports.IsDynamic:
		return nil
	}
	return remembered(r, r.values, file.Root, func() *Type {
		var whole *Type
		if exports.Whole != nil {
			whole = r.TypeOf(exports.Whole)
			if !exports.Whole.Is(syntax.Object) {
				return whole
			}
		}
		return r.object(file.ModuleName(), file.Path, func(shape *Shape) {
			if whole != nil {
				r.inherit(shape, whole)
			}
			for name, value := range exports.Named {
				shape.add(&Member{Name: name, File: file.Path, typ: lazily(r, func() *Type { return widened(r.TypeOf(value)) })})
			}
		})
	})
}
