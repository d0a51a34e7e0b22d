package reach

import (
	"path"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"

	"gitgm/gates/internal/code/breaks/checker"
	"gitgm/gates/internal/code/source"
)

// goModule is a go.mod. Code that has none above it is taken for a module at the root, with no name.
type goModule struct {
	folder, name string
	required     []string
	// local are the folders of the other modules that a build takes from this tree, by go.work or replace.
	local []string
}

type goModuleKey string

func (g goRules) moduleOf(folder string) *goModule {
	return checker.Remember(g.tree, goModuleKey(folder), func() *goModule {
		switch {
		case g.exists(folder, "go.mod"):
			return g.readModule(folder)
		case folder == ".":
			return &goModule{folder: "."}
		}
		return g.moduleOf(path.Dir(folder))
	})
}

func (g goRules) readModule(folder string) *goModule {
	content := []byte(g.tree.Text(path.Join(folder, "go.mod")))
	module := &goModule{folder: folder, name: modfile.ModulePath(content)}
	// A file that does not parse brings in no other module.
	if parsed, err := modfile.Parse("go.mod", content, nil); err == nil {
		for _, required := range parsed.Require {
			module.required = append(module.required, required.Mod.Path)
		}
		for _, replaced := range parsed.Replace {
			if modfile.IsDirectoryPath(replaced.New.Path) {
				module.local = append(module.local, path.Join(folder, replaced.New.Path))
			}
		}
	}
	module.local = append(module.local, g.workspaceOf(folder)...)
	module.local = slices.DeleteFunc(module.local, func(other string) bool { return other == ".." || strings.HasPrefix(other, "../") })
	return module
}

// workspaceOf lists the modules of the go.work that uses a module.
func (g goRules) workspaceOf(folder string) []string {
	file := g.tree.Nearest(folder, "go.work")
	if file == nil {
		return nil
	}
	parsed, err := modfile.ParseWork(file.Path, []byte(file.Text), nil)
	if err != nil {
		return nil
	}
	var used []string
	for _, use := range parsed.Use {
		used = append(used, path.Join(path.Dir(file.Path), use.Path))
	}
	if !slices.Contains(used, folder) {
		return nil
	}
	return used
}

func (g goRules) moduleLink(ours, theirs *goModule) link {
	switch {
	case ours == theirs, slices.Contains(ours.local, theirs.folder), slices.Contains(ours.required, theirs.name):
		return link{}
	case slices.Contains(theirs.required, ours.name):
		return barred(ProjectCycle, theirs.folder)
	case ours.name == "", theirs.name == "":
		return barred(OtherProject, theirs.folder)
	}
	return link{dependency: Dependency{Name: theirs.name, Manifest: path.Join(ours.folder, "go.mod")}}
}

func (g goRules) importPath(folder string) string {
	module := g.moduleOf(folder)
	return path.Join(module.name, path.Join(partsBelow(module.folder, folder)...))
}

func (g goRules) resolve(from string, imported source.Import) string {
	own := g.moduleOf(path.Dir(from))
	for _, root := range append([]string{own.folder}, own.local...) {
		module := g.moduleOf(root)
		if module.name != "" && !isIn(imported.Path, module.name) {
			continue
		}
		folder := path.Join(module.folder, path.Join(partsBelow(module.name, imported.Path)...))
		if files, _ := g.tree.List(folder); len(files) > 0 {
			return folder
		}
	}
	return ""
}
