package apart

import (
	"path"
	"slices"
	"strings"

	"gitgm/gates/internal/code/paths"
	"gitgm/gates/internal/code/shape"
	"gitgm/gates/internal/code/source"
)

const (
	// rootFolders hold packages, and are no part of their names.
	rootFolders list = "src lib libs python packages apps backend"
	// ownModules are names that a project gives its modules, and a published package does not have.
	ownModules list = "src app lib common shared utils util helpers scripts tools config core"
	// dataExtensions end the names of imports that bring no code.
	dataExtensions list = ".json .css .txt .yaml .yml .env .conf"
)

var (
	// aliasPrefixes start a JavaScript import from within the project.
	aliasPrefixes = []string{".", "@/", "~/", "#", "$lib/", "src/"}
	// ownSuffixes end the name of a script's helper module.
	ownSuffixes = []string{"_common", "_utils", "_helpers", "_lib", "_shared"}
	// searchPathMarks make the project's code importable.
	searchPathMarks = []string{"sys . path . insert", "sys . path . append", "require_relative", "$LOAD_PATH", "require __DIR__", "require_once __DIR__"}
	// machineFiles are parts of the paths that a shell script sources for its environment.
	machineFiles = []string{"/etc/", "~/", "$HOME", "${HOME", "activate", ".env", "nvm.sh", "/dev/"}
)

// importsProject reports whether a script takes in any code of the project, and so could take in more.
func importsProject(script, other shape.Function) bool {
	if spells(script.File, searchPathMarks...) || importsFile(script, other.Path) {
		return true
	}
	return slices.ContainsFunc(script.File.Imports, func(imp source.Import) bool {
		switch script.File.Language.FamilyName() {
		case "python":
			return isOwnModule(imp.Path, script.Path) || isOwnModule(imp.Path, other.Path)
		case "javascript":
			return isOwnSpecifier(imp.Path, other.Path)
		case "go":
			return isOwnPackage(imp.Path, other.Path)
		case "shell":
			return !slices.ContainsFunc(machineFiles, func(part string) bool { return strings.Contains(imp.Path, part) })
		}
		return strings.HasPrefix(imp.Path, ".")
	})
}

// importsFile reports whether a function's file imports another by a relative path, or by its name from the same folder.
func importsFile(fn shape.Function, name string) bool {
	target := paths.WithoutExtension(name)
	isDotted := fn.File.Language.Name == "python"
	return slices.ContainsFunc(fn.File.Imports, func(imp source.Import) bool {
		if isDotted {
			module := strings.ReplaceAll(strings.TrimLeft(imp.Path, "."), ".", "/")
			return module == target || path.Join(module, imp.Member) == target || path.Join(path.Dir(fn.Path), module) == target
		}
		reached := path.Join(path.Dir(fn.Path), imp.Path)
		return strings.HasPrefix(imp.Path, ".") && paths.WithoutExtension(reached) == target
	})
}

// isOwnModule reports whether a Python module is relative, is named like a project's own, or is in the package of a known file.
func isOwnModule(module, known string) bool {
	root, rest, _ := strings.Cut(strings.ToLower(module), ".")
	isHelper := slices.ContainsFunc(ownSuffixes, func(suffix string) bool { return strings.HasSuffix(root, suffix) })
	if root == "" || isHelper || ownModules.Has(root) {
		return true
	}
	second, _, _ := strings.Cut(rest, ".")
	folders := foldersOf(known)
	for i, folder := range folders {
		// A deeper folder may share its name with a library, as app/logging does.
		isTop := i == 0 || rootFolders.Has(folders[i-1]) || strings.Contains(folders[i-1], "-")
		goesOn := i+1 < len(folders) && folders[i+1] == second
		if folder == root && (isTop || goesOn) {
			return true
		}
	}
	return false
}

// isOwnSpecifier reports whether a JavaScript import is relative, an alias, or the workspace package of a known file.
func isOwnSpecifier(specifier, known string) bool {
	if dataExtensions.Has(path.Ext(specifier)) {
		return false
	}
	if slices.ContainsFunc(aliasPrefixes, func(prefix string) bool { return strings.HasPrefix(specifier, prefix) }) {
		return true
	}
	parts := strings.Split(specifier, "/")
	isScoped := len(parts) > 1 && strings.HasPrefix(specifier, "@")
	return isScoped && slices.Contains(source.OuterFolders(known), parts[1])
}

// isOwnPackage reports whether a Go import is internal, or leads into the top folder of a known file.
func isOwnPackage(imported, known string) bool {
	parts := strings.Split(imported, "/")
	if slices.Contains(parts[1:], "internal") {
		return true
	}
	top, _, _ := strings.Cut(known, "/")
	return strings.Contains(parts[0], ".") && slices.Contains(parts[1:], top)
}
