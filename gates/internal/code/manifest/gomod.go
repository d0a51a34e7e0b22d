package manifest

import (
	"path"
	"strings"

	"golang.org/x/mod/modfile"
)

// withoutGoLine is the version that Go assumes of a go.mod that states none.
var withoutGoLine = Version{1, 16}

// goModule reads the nearest go.mod. Only direct requirements count as declared.
func (r *Reader) goModule(dir string, dependencies map[string]bool) Version {
	_, content := r.nearestGoMod(dir)
	if content == nil {
		return Version{}
	}
	module, err := modfile.ParseLax("go.mod", content, nil)
	if err != nil {
		return unreadable
	}
	for _, required := range module.Require {
		if !required.Indirect {
			dependencies[required.Mod.Path] = true
		}
	}
	if module.Go == nil {
		return withoutGoLine
	}
	return ParseVersion(module.Go.Version)
}

// ImportPath returns the path by which the package in a folder is imported, or "" if no go.mod names a module above it.
func (r *Reader) ImportPath(dir string) string {
	root, content := r.nearestGoMod(dir)
	module := modfile.ModulePath(content)
	if module == "" {
		return ""
	}
	return path.Join(module, strings.TrimPrefix(dir+"/", root+"/"))
}

func (r *Reader) nearestGoMod(dir string) (root string, content []byte) {
	for root := range upwards(dir) {
		if content := r.file(root, "go.mod"); content != nil {
			return root, content
		}
	}
	return "", nil
}
