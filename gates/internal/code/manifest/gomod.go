package manifest

import (
	"cmp"
	"path"
	"strings"

	"golang.org/x/mod/modfile"
	"golang.org/x/mod/module"

	"gitgm/gates/internal/code/paths"
)

// withoutGoLine is the version that Go assumes of a go.mod that states none.
var withoutGoLine = Version{1, 16}

// goModule reads the nearest go.mod. Only direct requirements count as declared.
func (r *Reader) goModule(dir string, dependencies map[string]bool) Version {
	_, content := r.nearestGoMod(dir)
	if content == nil {
		return Version{}
	}
	file, err := modfile.ParseLax("go.mod", content, anyVersion)
	if err != nil {
		return unreadable
	}
	for _, required := range file.Require {
		if !required.Indirect {
			dependencies[required.Mod.Path] = true
		}
	}
	if file.Go == nil {
		return withoutGoLine
	}
	return ParseVersion(file.Go.Version)
}

// anyVersion stands in for the go command, which resolves a version such as "latest" or a branch's name.
// Versions are not used here, so it gives one that suits the path.
func anyVersion(modulePath, _ string) (string, error) {
	_, ending, _ := module.SplitPathVersion(modulePath) // the parser reports a bad path
	major := strings.TrimSuffix(strings.TrimLeft(ending, "/."), "-unstable")
	return cmp.Or(major, "v0") + ".0.0", nil
}

// ImportPath returns the path by which the package in a folder is imported, or "" if no go.mod names a module above it.
func (r *Reader) ImportPath(dir string) string {
	root, content := r.nearestGoMod(dir)
	modulePath := modfile.ModulePath(content)
	if modulePath == "" {
		return ""
	}
	return path.Join(modulePath, strings.TrimPrefix(dir+"/", root+"/"))
}

func (r *Reader) nearestGoMod(dir string) (root string, content []byte) {
	for _, root := range paths.Upwards(dir) {
		if content := r.file(root, "go.mod"); content != nil {
			return root, content
		}
	}
	return "", nil
}
