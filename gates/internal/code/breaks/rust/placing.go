package rust

import (
	"path"
	"slices"
	"strings"

	"gitgm/gates/internal/code/breaks/checker"
	"gitgm/gates/internal/code/breaks/rust/internal/syntax"
	"gitgm/gates/internal/code/manifest/cargo"
)

// moduleAt returns the module that a file is, or nil if no crate is seen to hold it.
func (p *project) moduleAt(name string) *scope {
	module, isKnown := p.modules[name]
	if isKnown {
		return module
	}
	p.modules[name] = nil // two files may each declare the other
	module = p.place(name)
	p.modules[name] = module
	return module
}

func (p *project) place(name string) *scope {
	manifest := p.manifestFor(path.Dir(name))
	if path.Base(name) == "main.rs" {
		// A command of that name is a module like any other.
		parent := path.Join(path.Dir(name), "mod.rs")
		if module := p.declaredBy(parent, name); module != nil {
			return module
		}
	}
	if isRoot(manifest, name) {
		return p.crateAt(name, manifest)
	}
	for _, candidate := range usualParents(manifest, name) {
		module := p.declaredBy(candidate, name)
		if module != nil {
			return module
		}
	}
	// Any test may declare the module that tests share, and "#[path]" may lead anywhere.
	folder := path.Dir(strings.TrimSuffix(name, "/mod.rs"))
	for _, near := range []string{folder, path.Dir(folder)} {
		files, _ := p.tree.List(near)
		for _, candidate := range files {
			module := p.declaredBy(candidate, name)
			if module != nil {
				return module
			}
		}
	}
	if manifest == nil {
		return p.placeByFolders(name)
	}
	return nil
}

// moduleName is what a file's parent usually calls it.
func moduleName(file string) string {
	return path.Base(strings.TrimSuffix(strings.TrimSuffix(file, "/mod.rs"), ".rs"))
}

// usualParents lists the files that may declare a module, the closest first.
func usualParents(manifest *cargo.Manifest, name string) []string {
	folder := path.Dir(strings.TrimSuffix(name, "/mod.rs"))
	var parents []string
	for _, near := range []string{folder, path.Dir(folder)} {
		parents = append(parents, near+".rs", path.Join(near, "mod.rs"), path.Join(near, "lib.rs"), path.Join(near, "main.rs"))
	}
	if manifest != nil {
		parents = slices.Concat(parents, []string{manifest.LibraryRoot}, manifest.Roots)
	}
	return parents
}

// declaredBy returns the module that a file is, if another declares it.
func (p *project) declaredBy(candidate, name string) *scope {
	if candidate == name || !isCode(candidate) || !strings.Contains(p.text(candidate), moduleName(name)) {
		return nil
	}
	parent := p.moduleAt(candidate)
	if parent == nil {
		return nil
	}
	return p.moduleIn(parent, name)
}

func (p *project) moduleIn(parent *scope, name string) *scope {
	for _, item := range parent.Items {
		switch {
		case item.Kind != syntax.Module:
		case item.Members != nil:
			module := p.moduleIn(p.child(parent, item), name)
			if module != nil {
				return module
			}
		case slices.Contains(parent.moduleFiles(item), name):
			return p.child(parent, item).ifAt(name)
		}
	}
	if parent.Mentions[moduleName(name)] {
		return p.undeclaredChild(parent, moduleName(name)).ifAt(name)
	}
	return nil
}

// ifAt returns a module if it is this file, and else nil.
func (s *scope) ifAt(name string) *scope {
	if s == nil || s.file.Path != name {
		return nil
	}
	return s
}

// targetFolders hold a crate in each file.
var targetFolders = []string{"src/bin", "tests", "examples", "benches"}

// isRoot reports whether a crate starts at a file.
func isRoot(manifest *cargo.Manifest, name string) bool {
	if path.Base(name) == "main.rs" || path.Base(name) == "lib.rs" {
		return true
	}
	if manifest == nil {
		return false
	}
	home := path.Dir(manifest.Path)
	if name == manifest.LibraryRoot || name == path.Join(home, "build.rs") || slices.Contains(manifest.Roots, name) {
		return true
	}
	holdsIt := func(folder string) bool { return path.Dir(name) == path.Join(home, folder) }
	return manifest.FindsTargets && path.Base(name) != "mod.rs" && slices.ContainsFunc(targetFolders, holdsIt)
}

// placeByFolders gives a file under "src" the module that its path suggests.
func (p *project) placeByFolders(name string) *scope {
	parts := strings.Split(strings.TrimSuffix(strings.TrimSuffix(name, "/mod.rs"), ".rs"), "/")
	top := slices.Index(parts[:len(parts)-1], "src") + 1
	folder := path.Clean(path.Join(parts[:top]...))
	module := checker.Remember(p.tree, crateKey(folder), func() *scope {
		owner := &crate{}
		owner.root = impliedModule(nil, owner, folder)
		return owner.root
	})
	for _, part := range parts[top:] {
		if module != nil {
			module = p.undeclaredChild(module, part)
		}
	}
	return module.ifAt(name)
}
