package reach

import (
	"cmp"
	"encoding/json"
	"path"
	"slices"
	"strings"

	"gitgm/gates/internal/code/breaks/checker"
	"gitgm/gates/internal/code/breaks/javascript/modules"
	"gitgm/gates/internal/code/language"
	"gitgm/gates/internal/code/paths"
	"gitgm/gates/internal/code/source"
)

const packageFile = "package.json"

// bundleNames name the folders that are built and run apart from their siblings.
const bundleNames language.Words = "main renderer preload electron client server frontend backend web browser cli mobile desktop " +
	"extension webview webview-ui background content popup worker functions"

// preload is Electron's script for a page, which is bundled apart even where it lies in main.
const preload = "preload"

// maxSampled bounds the files of a bundle that are searched for an import from another.
const maxSampled = 150

// nodePackage is a package.json. Code that has none above it is taken for a package at the root, with no name.
type nodePackage struct {
	folder                    string
	Name, Type                string
	Main, Exports, Workspaces json.RawMessage
	Dependencies              json.RawMessage
}

type nodePackageKey string

func (s scriptRules) packageOf(file string) *nodePackage {
	folder := path.Dir(file)
	return checker.Remember(s.tree, nodePackageKey(folder), func() *nodePackage {
		found := &nodePackage{folder: folder}
		_ = json.Unmarshal([]byte(s.tree.Text(path.Join(folder, packageFile))), found) // what cannot be read is no package
		if found.Name != "" || found.Dependencies != nil || folder == "." {
			return found
		}
		return s.packageOf(folder)
	})
}

func (s scriptRules) packageLink(from, to string) link {
	ours := s.packageOf(from)
	theirs := s.packageOf(to)
	dependsOn := func(user, used *nodePackage) bool {
		return used.Name != "" && modules.DependsOn(s.tree, user.folder, used.Name)
	}
	isLibrary := theirs.Name != "" && (theirs.Main != nil || theirs.Exports != nil)
	switch {
	case ours == theirs, dependsOn(ours, theirs), s.crossesByPath(from, theirs):
		return link{}
	case dependsOn(theirs, ours):
		return barred(ProjectCycle, theirs.folder)
	case !isLibrary, !s.isWorkspace(CommonFolder(from, to)):
		return barred(OtherProject, theirs.folder)
	}
	return link{dependency: Dependency{Name: theirs.Name, Manifest: path.Join(ours.folder, packageFile)}}
}

// crossesByPath reports whether a file already takes files of another package by their paths.
func (s scriptRules) crossesByPath(from string, theirs *nodePackage) bool {
	file := s.source(from)
	return file != nil && slices.ContainsFunc(file.Imports, func(i source.Import) bool {
		found := s.resolve(from, i)
		return modules.IsRelative(i.Path) && found != "" && s.packageOf(found) == theirs
	})
}

func (s scriptRules) isWorkspace(folder string) bool {
	return slices.ContainsFunc(paths.Upwards(folder), func(above string) bool {
		return s.exists(above, "pnpm-workspace.yaml") || s.packageOf(path.Join(above, packageFile)).Workspaces != nil
	})
}

// throughPackage finds the path by which another package offers a name, or else the entry that would have to.
func (s scriptRules) throughPackage(from, to, name string) (specifier, hiddenBy string) {
	theirs := s.packageOf(to)
	entry := cmp.Or(modules.Resolve(s.tree, from, theirs.Name).Path, modules.Resolve(s.tree, to, theirs.Name).Path)
	for _, usual := range []string{"src/index.ts", "src/index.js", "index.ts", "index.js"} {
		if entry == "" && s.exists(theirs.folder, usual) {
			entry = path.Join(theirs.folder, usual)
		}
	}
	if entry != "" && s.passesOn(entry, to, name, 0) {
		return theirs.Name, ""
	}
	parts := partsBelow(theirs.folder, strings.TrimSuffix(paths.WithoutExtension(to), "/index"))
	for i := range parts {
		inner := theirs.Name + "/" + strings.Join(parts[i:], "/")
		if modules.Resolve(s.tree, from, inner).Path == to {
			return inner, ""
		}
	}
	return theirs.Name, cmp.Or(entry, theirs.Name)
}

// otherBundle returns the folder of a file if it is bundled apart from another, as Electron's main is from its renderer.
// A file that the other side already imports is fit for both, and so is a folder that the caller does.
func (s scriptRules) otherBundle(from, to string) string {
	parent := CommonFolder(from, to)
	ours := partsBelow(parent, from)
	theirs := partsBelow(parent, to)
	if len(ours) == 1 || len(theirs) == 1 {
		return ""
	}
	isBesideBundles := bundleNames.Has(ours[0]) || sharedness(ours[0]) > 0 || ours[0] == "src"
	isApart := isBesideBundles && bundleNames.Has(theirs[0]) || ours[0] == preload && bundleNames.Has(path.Base(parent))
	bundle := path.Join(parent, theirs[0])
	if !isApart || slices.Contains(s.crossings(path.Join(parent, ours[0]), bundle), to) {
		return ""
	}
	if slices.ContainsFunc(s.importsOf(s, from).list, func(file string) bool { return path.Dir(file) == path.Dir(to) }) {
		return ""
	}
	return bundle
}

type crossingsKey struct{ from, to string }

// crossings lists the files of one folder that the outermost files of another import.
func (s scriptRules) crossings(from, to string) []string {
	return checker.Remember(s.tree, crossingsKey{from, to}, func() []string {
		var crossed []string
		left := maxSampled
		for folders := []string{from}; len(folders) > 0 && left > 0; folders = folders[1:] {
			files, inner := s.tree.List(folders[0])
			folders = append(folders, inner...)
			for _, name := range files {
				if left == 0 || !isCodeFor(language.JavaScript, name) {
					continue
				}
				left--
				if file := s.afford(name); file != nil && strings.Contains(file.Text, path.Base(to)+"/") {
					crossed = append(crossed, s.importsOf(s, name).list...)
				}
			}
		}
		return crossed
	})
}
