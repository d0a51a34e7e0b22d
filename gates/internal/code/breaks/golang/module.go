package golang

import (
	"path"
	"slices"
	"strings"

	"gitgm/gates/internal/code/breaks/checker"
	"gitgm/gitops"
)

// standardRoots are the first elements of the paths in the standard library, and cgo's "C".
var standardRoots = strings.Fields(`C archive bufio builtin bytes cmp compress container context crypto database debug embed
	encoding errors expvar flag fmt go hash html image index internal io iter log maps math mime net os path plugin reflect regexp
	runtime simd slices sort strconv strings structs sync syscall testing text time unicode unique unsafe uuid weak`)

func isStandard(importPath string) bool {
	root, _, _ := strings.Cut(importPath, "/")
	return slices.Contains(standardRoots, root)
}

// module says what the imports in the files under one go.mod mean.
type module struct {
	tree *checker.Tree
	// modFile is empty if there is none.
	modFile string
	// folders has the modules that may be imported from, by path. That of a module outside the tree is empty.
	folders map[string]string
	// isOpen is set when there may be further modules.
	isOpen bool
	found  map[string]location
}

// origin says where an imported package is.
type origin int

const (
	outside origin = iota
	inProject
	nowhere
)

// location is where an import leads. The folder is set for a package that is in the project, or should be.
type location struct {
	origin origin
	folder string
}

type moduleKey string

func moduleOf(tree *checker.Tree, folder string) *module {
	modFile := tree.Nearest(folder, "go.mod")
	m := &module{tree: tree, folders: map[string]string{}, found: map[string]location{}}
	if modFile != nil {
		m.modFile = modFile.Path
	}
	return checker.Remember(tree, moduleKey(m.modFile), func() *module {
		if modFile == nil {
			return m
		}
		if workspace := tree.Nearest(path.Dir(modFile.Path), "go.work"); workspace != nil {
			m.readWorkspace(workspace)
		}
		m.read(modFile)
		return m
	})
}

func (m *module) readWorkspace(workspace *checker.File) {
	for _, d := range directivesOf(workspace) {
		switch d.verb {
		case "replace":
			m.folders[d.words[0]] = d.localFolder(workspace)
		case "use":
			folder := d.localFolder(workspace)
			used := m.tree.File(path.Join(folder, "go.mod"))
			if folder == "" || used == nil {
				m.isOpen = true
				continue
			}
			m.read(used)
		}
	}
}

func (m *module) read(modFile *checker.File) {
	var isNamed, hasRequirements, listsAll bool
	for _, d := range directivesOf(modFile) {
		name := d.words[0]
		switch d.verb {
		case "module":
			isNamed = true
			m.folders[name] = path.Dir(modFile.Path)
		case "go":
			listsAll = d.listsAllModules()
		case "require", "replace":
			hasRequirements = true
			if m.folders[name] == "" {
				m.folders[name] = d.localFolder(modFile)
			}
		}
	}
	m.isOpen = m.isOpen || !isNamed || hasRequirements && !listsAll
}

func (m *module) find(importPath string) location {
	found, isKnown := m.found[importPath]
	if !isKnown {
		found = m.search(importPath)
		m.found[importPath] = found
	}
	return found
}

func (m *module) search(importPath string) location {
	if path.Clean("/"+importPath) != "/"+importPath {
		return location{}
	}
	if m.modFile == "" {
		return m.searchByTail(importPath)
	}
	// In Go's own tree, a path is that of the folder.
	if root := m.folders["std"]; root != "" {
		found := m.lookIn(path.Join(root, importPath))
		if found.origin == inProject && importPath != "unsafe" {
			return found
		}
		return location{}
	}
	missing := location{origin: nowhere}
	for prefix := importPath; prefix != "." && prefix != "/"; prefix = path.Dir(prefix) {
		root, isModule := m.folders[prefix]
		if !isModule {
			continue
		}
		if root == "" {
			return location{}
		}
		missing = m.lookIn(path.Join(root, importPath[len(prefix):]))
		if missing.origin != nowhere {
			return missing
		}
	}
	if isStandard(importPath) || m.isOpen && missing.folder == "" {
		return location{}
	}
	return missing
}

// searchByTail takes an import for the folder that the most of its end names. Without a go.mod, a library
// is nowhere too. It is so on both sides of a merge, and only a folder that has gone is news.
func (m *module) searchByTail(importPath string) location {
	if isStandard(importPath) {
		return location{}
	}
	for tail := importPath; tail != ""; _, tail, _ = strings.Cut(tail, "/") {
		if found := m.lookIn(tail); found.origin != nowhere {
			return found
		}
	}
	return location{origin: nowhere}
}

func (m *module) lookIn(folder string) location {
	files, _ := m.tree.List(folder)
	if slices.ContainsFunc(files, func(name string) bool { return isSource(name) && !isTest(name) }) {
		return location{inProject, folder}
	}
	for above := folder; above != "."; above = path.Dir(above) {
		if mode := m.tree.Mode(above); mode == gitops.ModeSymlink || mode == gitops.ModeSubmodule {
			return location{}
		}
	}
	return location{nowhere, folder}
}
