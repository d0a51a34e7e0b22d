package golang

import (
	"go/ast"
	"go/parser"
	"go/token"
	"slices"
	"strings"

	"gitgm/gates/internal/code/breaks/checker"
)

// parsedFile is a file or its skeleton, cut into units.
type parsedFile struct {
	path   string
	syntax *ast.File
	// units are the smallest declarations that stand alone. A group of constants is one, for the sake of iota.
	units []ast.Decl
	// qualifiers are the names that stand before a dot.
	qualifiers   map[string]bool
	bySymbol     map[string]named
	byLikelyName map[string][]*ast.ImportSpec
}

// named is a name that a unit declares.
type named struct {
	name *ast.Ident
	// owner is a method's type.
	owner string
	unit  ast.Decl
}

func (n named) symbol() string { return checker.Symbol(n.owner, n.name.Name) }

func newParsedFile(path string, syntax *ast.File) *parsedFile {
	file := &parsedFile{
		path: path, syntax: syntax, units: unitsOf(syntax),
		qualifiers: map[string]bool{}, bySymbol: map[string]named{}, byLikelyName: map[string][]*ast.ImportSpec{},
	}
	for _, spec := range syntax.Imports {
		name := likelyName(spec)
		file.byLikelyName[name] = append(file.byLikelyName[name], spec)
	}
	for _, unit := range file.units {
		for _, n := range namesOf(unit) {
			if _, isDoubled := file.bySymbol[n.symbol()]; !isDoubled {
				file.bySymbol[n.symbol()] = n
			}
		}
	}
	ast.Inspect(syntax, func(node ast.Node) bool {
		if selector, isSelector := node.(*ast.SelectorExpr); isSelector {
			if qualifier, isName := selector.X.(*ast.Ident); isName {
				file.qualifiers[qualifier.Name] = true
			}
		}
		return true
	})
	return file
}

func (f *parsedFile) dotImports() []*ast.ImportSpec { return f.byLikelyName["."] }

func unitsOf(syntax *ast.File) []ast.Decl {
	var units []ast.Decl
	for _, declaration := range syntax.Decls {
		group, isGroup := declaration.(*ast.GenDecl)
		switch {
		case !isGroup || group.Tok == token.CONST:
			units = append(units, declaration)
		case group.Tok != token.IMPORT:
			for _, spec := range group.Specs {
				units = append(units, &ast.GenDecl{TokPos: spec.Pos(), Tok: group.Tok, Specs: []ast.Spec{spec}})
			}
		}
	}
	return units
}

// namesOf leaves out the names that may stand any number of times.
func namesOf(unit ast.Decl) []named {
	var names []named
	add := func(name *ast.Ident, owner string) {
		if name.Name != "_" && (name.Name != "init" || owner != "") {
			names = append(names, named{name, owner, unit})
		}
	}
	switch unit := unit.(type) {
	case *ast.FuncDecl:
		add(unit.Name, receiverOf(unit))
	case *ast.GenDecl:
		for _, spec := range unit.Specs {
			switch spec := spec.(type) {
			case *ast.TypeSpec:
				add(spec.Name, "")
			case *ast.ValueSpec:
				for _, name := range spec.Names {
					add(name, "")
				}
			}
		}
	}
	return names
}

// Declares reports whether Go source has a function, type, variable or constant of some name. A method's name belongs to its type.
func Declares(text, name string) bool {
	syntax, _ := parser.ParseFile(token.NewFileSet(), "", text, parser.SkipObjectResolution) // with an error it gives what it read
	return slices.ContainsFunc(syntax.Decls, func(decl ast.Decl) bool {
		return slices.ContainsFunc(namesOf(decl), func(n named) bool { return n.owner == "" && n.name.Name == name })
	})
}

// typeSpecOf returns nil for a unit that declares no type.
func typeSpecOf(unit ast.Decl) *ast.TypeSpec {
	if group, isGroup := unit.(*ast.GenDecl); isGroup && group.Tok == token.TYPE {
		return group.Specs[0].(*ast.TypeSpec)
	}
	return nil
}

func receiverOf(function *ast.FuncDecl) string {
	if function.Recv.NumFields() == 0 {
		return ""
	}
	return nameIn(function.Recv.List[0].Type)
}

// nameIn gives the T of *T, T[int] or p.T. It is empty for a type with no name.
func nameIn(expression ast.Expr) string {
	if name := identIn(expression); name != nil {
		return name.Name
	}
	return ""
}

func identIn(expression ast.Expr) *ast.Ident {
	switch e := ast.Unparen(expression).(type) {
	case *ast.Ident:
		return e
	case *ast.SelectorExpr:
		return e.Sel
	case *ast.StarExpr:
		return identIn(e.X)
	case *ast.IndexExpr:
		return identIn(e.X)
	case *ast.IndexListExpr:
		return identIn(e.X)
	}
	return nil
}

func importPath(spec *ast.ImportSpec) string { return strings.Trim(spec.Path.Value, "\"`") }
