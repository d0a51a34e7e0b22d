// Package modules finds the file that an import's path means, as Node, TypeScript and bundlers do between them.
//
// It reads package.json, tsconfig.json and jsconfig.json. An alias that only a bundler's configuration
// declares is missing here, on both sides of a merge alike.
package modules

import (
	"path"
	"slices"
	"strings"

	"gitgm/gates/internal/code/breaks/checker"
	"gitgm/gates/internal/code/paths"
	"gitgm/gitops"
)

// Target is what a path means.
type Target struct {
	// Path is the file, if it is the project's own and can be told.
	Path      string
	IsMissing bool
	// Tried are the files that might have given a missing module, or declared it.
	Tried []string
}

type targetKey struct{ folder, specifier string }

// Resolve finds what a file imports.
func Resolve(tree *checker.Tree, from, specifier string) Target {
	folder := path.Dir(from)
	return checker.Remember(tree, targetKey{folder, specifier}, func() Target {
		name, _, _ := strings.Cut(specifier, "?")
		switch {
		case name == "", name[0] == '/', strings.ContainsAny(name, ":!\\"):
			return Target{}
		case IsRelative(name):
			return findFile(tree, path.Join(folder, name))
		}
		return findNamed(tree, folder, name)
	})
}

// IsRelative reports whether a path starts at the importing file.
func IsRelative(specifier string) bool {
	first, _, _ := strings.Cut(specifier, "/")
	return first == "." || first == ".."
}

// findNamed tries the aliases, and then the packages.
func findNamed(tree *checker.Tree, folder, name string) Target {
	var tried []string
	project := projectAt(tree, folder)
	for _, candidate := range project.aliasesOf(name) {
		target := findAliased(tree, candidate)
		if !target.IsMissing {
			return target
		}
		tried = append(tried, target.Tried...)
	}
	if project.isUnreadable {
		return Target{}
	}
	target := findPackage(tree, folder, name)
	if target.IsMissing {
		target.Tried = slices.Concat(tried, target.Tried, project.files)
	}
	return target
}

// findAliased finds the module at an alias's path, which may lead through the links to a workspace's packages.
func findAliased(tree *checker.Tree, name string) Target {
	parts := strings.Split("/"+name, "/node_modules/")
	if len(parts) == 1 || strings.HasPrefix(name, "../") {
		return findFile(tree, name)
	}
	folder := path.Join(".", parts[0])
	inner := ""
	for _, part := range parts[1:] {
		var packageName string
		packageName, inner = SplitPackage(part)
		folder = findMember(tree, folder, packageName)
		if folder == "" {
			return findFile(tree, name)
		}
	}
	if inner == "" {
		return findEntry(tree, folder, "")
	}
	return firstSource(tree, folder, []string{inner})
}

var (
	// endings are tried after a path as written. Types come first, as the compiler takes them first.
	endings = []string{".ts", ".tsx", ".d.ts", ".js", ".jsx", ".mjs", ".cjs", ".mts", ".cts", ".json", ".vue", ".svelte", ".node", ".coffee"}
	// sourceEndings are those of the files that an import of compiled code stands for.
	sourceEndings = map[string][]string{
		".js": {".ts", ".tsx", ".d.ts", ".js", ".jsx"}, ".jsx": {".tsx", ".jsx"},
		".mjs": {".mts", ".d.mts", ".mjs"}, ".cjs": {".cts", ".d.cts", ".cjs"},
	}
	// platforms may stand before an ending, where a module has a file for each.
	platforms = []string{".native", ".ios", ".android", ".web"}
)

// findFile finds the module at a path from the root.
func findFile(tree *checker.Tree, name string) Target {
	if name == ".." || strings.HasPrefix(name, "../") {
		return Target{}
	}
	tried := candidates(name, "")
	for _, candidate := range tried {
		blob := tree.Blob(candidate)
		if blob.IsFile() {
			return Target{Path: candidate}
		}
		if blob.Exists() {
			return Target{}
		}
	}
	if mayBeUnseen(tree, name) {
		return Target{}
	}
	return Target{IsMissing: true, Tried: tried}
}

func candidates(name, platform string) []string {
	var paths []string
	extension := path.Ext(name)
	for _, ending := range sourceEndings[extension] {
		paths = append(paths, strings.TrimSuffix(name, extension)+platform+ending)
	}
	if name != "." {
		paths = append(paths, name)
		for _, ending := range endings {
			paths = append(paths, name+platform+ending)
		}
	}
	for _, ending := range endings {
		paths = append(paths, path.Join(name, "index"+platform+ending))
	}
	return paths
}

// mayBeUnseen reports whether a module with no file of its own may still be there when the project is built.
func mayBeUnseen(tree *checker.Tree, name string) bool {
	exists := func(candidate string) bool { return tree.Blob(candidate).Exists() }
	for _, platform := range platforms {
		if slices.ContainsFunc(candidates(name, platform), exists) {
			return true
		}
	}
	for _, folder := range paths.Upwards(path.Dir(name)) {
		mode := tree.Mode(folder)
		if folder != "." && mode != 0 && mode != gitops.ModeTree {
			return true // a link or a submodule
		}
	}
	return exists(path.Join(name, packageFile)) || isIgnored(tree, name)
}
