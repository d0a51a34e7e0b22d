package byname

import (
	"path"

	"gitgm/gates/internal/code/breaks/checker"
	"gitgm/gates/internal/code/source"
	"gitgm/prd/lazy"
)

// globalImportFiles are where a C# project keeps the imports of all its files, beside its project file.
var globalImportFiles = []string{"GlobalUsings.cs", "GlobalUsing.cs", "Usings.cs", "Imports.cs", "_Imports.cs"}

var projectImport = lazy.Pattern(`<Using\s+Include="([^"]+)"`)

type globalImportsKey struct{ folder string }

// globalImports lists what every C# file in a folder imports without saying so.
func (r *resolver) globalImports(folder string) []source.Import {
	return checker.Remember(r.tree, globalImportsKey{folder}, func() (imports []source.Import) {
		for _, name := range globalImportFiles {
			if o := outlineOf(r.tree.Nearest(folder, name)); o != nil {
				imports = append(imports, o.Imports...)
			}
		}
		if project := r.projectFile(folder); project != nil {
			for _, match := range projectImport().FindAllStringSubmatch(project.Text, -1) {
				imports = append(imports, source.Import{Path: match[1]})
			}
		}
		return imports
	})
}

// projectFile is the nearest .csproj, or nil.
func (r *resolver) projectFile(folder string) *checker.File {
	for {
		files, _ := r.tree.List(folder)
		for _, file := range files {
			if path.Ext(file) == ".csproj" {
				return r.tree.File(file)
			}
		}
		if folder == "." {
			return nil
		}
		folder = path.Dir(folder)
	}
}
