package golang

import (
	"errors"
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"slices"
)

// check runs go/types on the slice. It reports false if that gives up, as it may on code that is far from building.
func (c *slice) check(info *types.Info) (found problems, isChecked bool) {
	if c.mayBeEndless() {
		return nil, false
	}
	defer func() { isChecked = recover() == nil }()
	importer := &importer{slice: c, checked: map[*part]*types.Package{}, names: map[string]string{}, libraries: map[string]*types.Package{}}
	importer.check(c.parts[c.own], types.Config{Error: found.add}, info)
	found.sort()
	return found, true
}

// importer checks the other parts of a slice as they are imported.
type importer struct {
	*slice
	// checked has nil for a part that is being checked.
	checked map[*part]*types.Package
	// names has the names of the packages that cannot be seen, by path.
	names map[string]string
	// libraries has those of them that declare a type, by path.
	libraries map[string]*types.Package
}

var errUnseen = errors.New("the package is not in the slice")

// Import fails for a package that cannot be seen. Then go/types says nothing of its names, and gives them no type.
func (m *importer) Import(path string) (*types.Package, error) {
	if path == "unsafe" {
		return types.Unsafe, nil
	}
	p := m.parts[m.imported(path)]
	if _, isBegun := m.checked[p]; p != nil && !isBegun {
		m.checked[p] = nil
		m.checked[p] = m.check(p, types.Config{IgnoreFuncBodies: true, Error: func(error) {}}, nil)
	}
	if m.checked[p] == nil {
		return m.unseenPackage(path), errUnseen
	}
	return m.checked[p], nil
}

// check gives the package its folder for a path.
func (m *importer) check(p *part, config types.Config, info *types.Info) *types.Package {
	var files []*ast.File
	for _, f := range p.fragments {
		files = append(files, m.assemble(f))
	}
	config.Importer = m
	checked := types.NewPackage(p.view.folder, p.view.name)
	_ = types.NewChecker(&config, m.positions, checked, info).Files(files) // config.Error has had each error
	return checked
}

// assemble makes a file of a fragment, with only the imports that it uses.
func (m *importer) assemble(f *fragment) *ast.File {
	imports := &ast.GenDecl{Tok: token.IMPORT}
	for _, name := range slices.Sorted(maps.Keys(f.imports)) {
		if spec := f.imports[name]; spec != nil {
			imports.Specs = append(imports.Specs, spec)
			if spec.Name == nil {
				m.names[importPath(spec)] = name
			}
		}
	}
	for _, spec := range f.file.dotImports() {
		imports.Specs = append(imports.Specs, spec)
	}
	file := *f.file.syntax
	file.Decls = append([]ast.Decl{imports}, f.units...)
	return &file
}
