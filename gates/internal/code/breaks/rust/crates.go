package rust

import (
	"io/fs"
	"path"
	"strings"

	"gitgm/gates/internal/code/breaks/checker"
	"gitgm/gates/internal/code/breaks/rust/internal/syntax"
	"gitgm/gates/internal/code/manifest/cargo"
	"gitgm/gitops"
)

// project is the Rust code of one tree, as far as it has been read.
type project struct {
	tree    *checker.Tree
	modules map[string]*scope
	imports map[importKey]*answer
	// depth counts the imports and aliases that are being followed.
	depth int
	// steps counts the work on the file that is being checked.
	steps int
}

// maxSteps bounds the work on one file, in which each of thousands of names may lead through thousands of globs or impls.
const maxSteps = 1_000_000

// canAfford counts some steps. Once it is false, each search ends with an unknown answer.
func (p *project) canAfford(steps int) bool {
	p.steps += steps
	return p.steps <= maxSteps
}

type projectKey struct{}

func projectOf(tree *checker.Tree) *project {
	return checker.Remember(tree, projectKey{}, func() *project {
		return &project{tree: tree, modules: map[string]*scope{}, imports: map[importKey]*answer{}}
	})
}

func (p *project) read(name string) *checker.File {
	if !fs.ValidPath(name) {
		return nil
	}
	return p.tree.File(name)
}

func (p *project) file(name string) *syntax.File {
	file := p.read(name)
	if file == nil {
		return nil
	}
	return syntaxOf(file)
}

func (p *project) text(name string) string {
	file := p.read(name)
	if file == nil {
		return ""
	}
	return file.Text
}

// mayExist reports whether a path is a file, or may lead out of the tree through a link or a submodule.
func (p *project) mayExist(name string) bool {
	if !fs.ValidPath(name) {
		return true
	}
	for ; name != "."; name = path.Dir(name) {
		mode := p.tree.Mode(name)
		if mode != 0 {
			return mode != gitops.ModeTree
		}
	}
	return false
}

type changedKey string

// changedWith lists the files in which either side has changed a line that holds a word.
func (p *project) changedWith(word string) []string {
	return checker.Remember(p.tree, changedKey(word), func() []string { return p.tree.ChangedWith(word) })
}

// crate is a library, a program or a test.
type crate struct {
	root *scope
	// manifest is nil if there is none that can be read.
	manifest *cargo.Manifest
}

// dependsOn reports whether the manifest lists a dependency that code calls by a name.
func (c *crate) dependsOn(name string) bool {
	if c.manifest == nil {
		return false
	}
	_, isListed := cargo.Find(c.manifest.Dependencies, name)
	return isListed
}

type manifestKey struct{}

func manifestOf(file *checker.File) *cargo.Manifest {
	if file == nil || file.TooLarge {
		return nil
	}
	return checker.Derive(file, manifestKey{}, func() *cargo.Manifest { return cargo.Read(file.Path, file.Text) })
}

func (p *project) manifestFor(folder string) *cargo.Manifest {
	return manifestOf(p.tree.Nearest(folder, cargo.FileName))
}

// workspaceOf returns the manifest of the workspace that holds a package, or nil.
func (p *project) workspaceOf(manifest *cargo.Manifest) *cargo.Manifest {
	for manifest != nil && !manifest.IsWorkspace {
		folder := path.Dir(manifest.Path)
		if folder == "." {
			return nil
		}
		manifest = p.manifestFor(path.Dir(folder))
	}
	return manifest
}

type crateKey string

// crateAt returns the root module of the crate that starts at a file, or nil.
func (p *project) crateAt(name string, manifest *cargo.Manifest) *scope {
	return checker.Remember(p.tree, crateKey(name), func() *scope {
		file := p.file(name)
		if file == nil {
			return nil
		}
		owner := &crate{manifest: manifest}
		owner.root = &scope{Block: file.Top, file: file, crate: owner, folder: path.Dir(name)}
		return owner.root
	})
}

// externCrate finds the crate that code calls by a name.
func (p *project) externCrate(from *crate, name string) answer {
	manifest := from.manifest
	switch {
	case standardCrates.Has(name):
		return foundOutside(inStandardLibrary)
	case name == "self":
		return foundModule(from.root)
	case manifest == nil:
		// Any name may be a dependency's.
		return answer{state: missing, openers: anything}
	}
	dependency, isListed := cargo.Find(manifest.Dependencies, name)
	if isListed {
		return p.dependency(manifest, dependency)
	}
	if name == manifest.Library {
		return foundModule(p.crateAt(manifest.LibraryRoot, manifest))
	}
	result := answer{state: missing, files: []string{manifest.Path}}
	for _, dependency := range manifest.Dependencies {
		if resembles(dependency.Name, name) {
			result.openers = append(result.openers, opener{file: manifest.Path, word: dependency.Name})
		}
	}
	return result
}

// resembles reports whether a package may well call its library by a name, as md-5 and rust-ini do.
func resembles(dependency, name string) bool {
	return strings.Contains("_"+dependency+"_", "_"+name+"_") || strings.ReplaceAll(dependency, "_", "") == name
}

func (p *project) dependency(manifest *cargo.Manifest, dependency cargo.Dependency) answer {
	if dependency.IsInherited {
		workspace := p.workspaceOf(manifest)
		if workspace == nil {
			return answer{}
		}
		shared, isShared := cargo.Find(workspace.Shared, dependency.Name)
		if !isShared {
			return answer{}
		}
		dependency = shared
	}
	if dependency.Folder == "" {
		return foundOutside(inOtherCrate)
	}
	other := manifestOf(p.read(path.Join(dependency.Folder, cargo.FileName)))
	if other == nil {
		return answer{}
	}
	return foundModule(p.crateAt(other.LibraryRoot, other))
}

// checkManifest finds the dependencies that a package inherits from a workspace that lacks them.
func (p *project) checkManifest(file *checker.File) []checker.Fault {
	manifest := manifestOf(file)
	workspace := p.workspaceOf(manifest)
	if workspace == nil {
		return nil
	}
	var faults []checker.Fault
	lines := cargo.LinesOf(file.Text)
	for _, dependency := range manifest.Dependencies {
		_, isShared := cargo.Find(workspace.Shared, dependency.Name)
		if dependency.IsInherited && !isShared {
			faults = append(faults, checker.Fault{
				Kind: checker.Unresolved, Line: lines.Of(dependency), Symbol: dependency.Key,
				Causes: []string{dependency.Key}, Files: []string{workspace.Path},
			})
		}
	}
	return faults
}
