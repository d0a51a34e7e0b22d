// Package managed tells the files that a package manager or a build tool keeps in a repository.
// It goes by the tool's own records: a name that people use too, such as vendor or dist, proves nothing.
package managed

import (
	"path"
	"slices"
	"strings"
	"sync"

	"gitgm/gates/internal/code/manifest"
	"gitgm/gitops"
)

// Tree is one state of a repository's files. It is safe for concurrent use.
type Tree struct {
	has func(path string) bool

	mu        sync.Mutex
	folders   map[string]bool
	manifests *manifest.Reader
}

// NewTree takes the files by slash-separated paths from the root. Read returns nil for a missing one.
func NewTree(has func(path string) bool, read func(path string) []byte) *Tree {
	return &Tree{has: has, folders: map[string]bool{}, manifests: manifest.NewReader(read)}
}

// Manages reports whether a tool writes the file at a path.
func (t *Tree) Manages(file string) bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.managesFolder(path.Dir(file)) || t.proves(toolFiles, file) || slices.ContainsFunc(t.manifests.CompiledFrom(file), t.has)
}

func (t *Tree) managesFolder(folder string) bool {
	if folder == path.Dir(folder) {
		return false
	}
	managed, known := t.folders[folder]
	if !known {
		managed = t.managesFolder(path.Dir(folder)) || t.proves(toolFolders, folder)
		t.folders[folder] = managed
	}
	return managed
}

func (t *Tree) proves(places []place, name string) bool {
	isThere := func(record string) bool { return t.has(path.Join(name, record)) }
	return slices.ContainsFunc(places, func(p place) bool {
		return p.fits(name) && (len(p.records) == 0 || slices.ContainsFunc(p.records, isThere))
	})
}

func (p place) fits(name string) bool {
	return p.name == "" || name == p.name || strings.HasSuffix(name, "/"+p.name)
}

// IsAffectedBy reports whether a change may alter which other files are managed.
func IsAffectedBy(change gitops.Change) bool {
	name := path.Base(change.Path)
	return name == manifest.TypeScriptConfig || recordNames()[name] && change.Old.Exists() != change.New.Exists()
}

var recordNames = sync.OnceValue(func() map[string]bool {
	names := map[string]bool{}
	for _, p := range slices.Concat(toolFolders, toolFiles) {
		for _, record := range p.records {
			names[path.Base(record)] = true
		}
	}
	return names
})
