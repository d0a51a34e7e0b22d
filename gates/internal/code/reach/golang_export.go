package reach

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"path"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"gitgm/gates/internal/code/shape"
)

// export gives the change that makes a private function visible, and its name afterwards.
// The name is empty if the package has a use for the capitalized one already.
func (g goRules) export(fn shape.Function) (change, name string) {
	name = capitalized(fn.Name)
	if fn.Owner == "" && g.declares(path.Dir(fn.Path), name) {
		return fmt.Sprintf("export it under a new name, since %s is taken", name), ""
	}
	return "export it", name
}

// declares reports whether a package has a function, type, variable or constant of some name.
func (g goRules) declares(folder, name string) bool {
	return slices.ContainsFunc(g.filesWith(folder, name), func(file string) bool {
		parsed, _ := parser.ParseFile(token.NewFileSet(), file, g.text(file), parser.SkipObjectResolution) // with an error it gives what it read
		return slices.ContainsFunc(parsed.Decls, func(decl ast.Decl) bool { return slices.Contains(namesDeclared(decl), name) })
	})
}

// namesDeclared leaves out a method, whose name belongs to its type.
func namesDeclared(decl ast.Decl) []string {
	var names []string
	switch decl := decl.(type) {
	case *ast.FuncDecl:
		if decl.Recv == nil {
			names = append(names, decl.Name.Name)
		}
	case *ast.GenDecl:
		for _, spec := range decl.Specs {
			switch spec := spec.(type) {
			case *ast.TypeSpec:
				names = append(names, spec.Name.Name)
			case *ast.ValueSpec:
				for _, name := range spec.Names {
					names = append(names, name.Name)
				}
			}
		}
	}
	return names
}

func capitalized(name string) string {
	name = strings.TrimLeft(name, "_")
	first, size := utf8.DecodeRuneInString(name)
	return string(unicode.ToUpper(first)) + name[size:]
}
