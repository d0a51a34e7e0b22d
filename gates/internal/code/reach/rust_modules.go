package reach

import (
	"path"
	"slices"
	"strings"

	"gitgm/gates/internal/code/breaks/checker"
	"gitgm/gates/internal/code/manifest/cargo"
	"gitgm/gates/internal/code/paths"
	"gitgm/gates/internal/code/shape"
	"gitgm/gates/internal/code/source"
)

// crate is a library or a program, by the file at which it starts.
type crate struct {
	root     string
	manifest *cargo.Manifest
}

func (c crate) isLibrary() bool { return c.root == c.manifest.LibraryRoot }

// targetFolders hold a program in each file or folder.
var targetFolders = []string{"src/bin", "examples", "tests", "benches"}

type cargoKey struct{}

func (r rustRules) manifestOf(file string) *cargo.Manifest {
	if found := r.tree.Nearest(path.Dir(file), cargo.FileName); found != nil {
		read := checker.Derive(found, cargoKey{}, func() *cargo.Manifest { return cargo.Read(found.Path, found.Text) })
		if read != nil {
			return read
		}
	}
	return &cargo.Manifest{Path: cargo.FileName, LibraryRoot: "src/lib.rs"}
}

func (r rustRules) crateOf(file string) crate {
	manifest := r.manifestOf(file)
	home := path.Dir(manifest.Path)
	program := path.Join(home, "src/main.rs")
	roots := slices.Concat([]string{manifest.LibraryRoot, program, path.Join(home, "build.rs")}, manifest.Roots)
	if slices.Contains(roots, file) {
		return crate{file, manifest}
	}
	for _, folder := range targetFolders {
		folder = path.Join(home, folder)
		if !isIn(file, folder) {
			continue
		}
		if below := partsBelow(folder, file); len(below) > 1 {
			return crate{path.Join(folder, below[0], "main.rs"), manifest}
		}
		return crate{file, manifest}
	}
	for _, root := range roots {
		if root == "" || !isIn(file, path.Dir(root)) {
			continue
		}
		top := paths.Stem(partsBelow(path.Dir(root), file)[0])
		if parsed := r.source(root); parsed != nil && find(parsed, "mod", top) >= 0 {
			return crate{root, manifest}
		}
	}
	// No root declares it yet.
	if r.exists(program) && !r.exists(manifest.LibraryRoot) {
		return crate{program, manifest}
	}
	return crate{manifest.LibraryRoot, manifest}
}

// rustModule is one step of the path to an item.
type rustModule struct {
	name       string
	visibility visibility
	// parent declares it, and is nil if it cannot be read.
	parent *source.File
}

func namesOf(modules []rustModule) []string {
	var names []string
	for _, module := range modules {
		names = append(names, module.name)
	}
	return names
}

// modulesOf lists the modules around a function, the outermost first.
func (r rustRules) modulesOf(owner crate, fn shape.Function) []rustModule {
	var modules []rustModule
	if fn.Path != owner.root {
		parent := r.source(owner.root)
		folder := path.Dir(owner.root)
		for _, name := range partsBelow(folder, strings.TrimSuffix(paths.WithoutExtension(fn.Path), "/mod")) {
			module := rustModule{name: name, parent: parent}
			if parent != nil {
				module.visibility = visibilityBefore(parent, find(parent, "mod", name))
			}
			modules = append(modules, module)
			folder = path.Join(folder, name)
			parent = r.source(folder + ".rs")
			if parent == nil {
				parent = r.source(path.Join(folder, "mod.rs"))
			}
		}
	}
	for i := range fn.Start {
		if spells(fn.File, i, "mod") && spells(fn.File, i+2, "{") && fn.File.After(i+2) > fn.Start {
			modules = append(modules, rustModule{textAt(fn.File, i+1), visibilityBefore(fn.File, i), fn.File})
		}
	}
	return modules
}

// passesOn reports whether a module's parent has a "pub use" of one of its names that the caller sees.
func (m rustModule) passesOn(name string, caller viewpoint, parent []string) bool {
	if m.parent == nil {
		return false
	}
	for i := range m.parent.Tokens {
		if !spells(m.parent, i, "use") || !caller.sees(visibilityBefore(m.parent, i), parent) {
			continue
		}
		rest := m.parent.Tokens[i:]
		used := rest[:max(0, slices.IndexFunc(rest, func(t source.Token) bool { return t.Text == ";" }))]
		if holds(used, m.name) && holds(used, name, "*") {
			return true
		}
	}
	return false
}
