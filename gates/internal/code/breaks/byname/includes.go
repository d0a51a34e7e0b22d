package byname

import (
	"path"
	"slices"
	"strings"

	"gitgm/gates/internal/code/breaks/checker"
	"gitgm/gates/internal/code/language"
)

// includeRoots are the usual folders, in the file's own and in those above it, from which an include or a require starts.
var includeRoots = []string{".", "include", "src", "lib"}

// included lists the files that a file takes in, and those that they do, the nearest first and up to a bound.
func (r *resolver) included(from *outline) []*outline {
	if from.Language.Modules.Paths != language.FilePath {
		return nil
	}
	return checker.Remember(r.tree, includesKey{from}, func() []*outline {
		found := []*outline{from}
		for i := 0; i < len(found) && (i == 0 || !from.isRuby()); i++ {
			for _, next := range r.includedDirectly(found[i]) {
				if !slices.Contains(found, next) {
					found = append(found, next)
				}
			}
			if len(found) > mostFiles {
				break
			}
		}
		return found[1:]
	})
}

type (
	directIncludesKey struct{ from *outline }
	includeKey        struct{ folder, written string }
)

func (r *resolver) includedDirectly(from *outline) []*outline {
	return checker.Remember(r.tree, directIncludesKey{from}, func() (found []*outline) {
		for _, reference := range from.References(from.path) {
			key := includeKey{path.Dir(from.path), reference.Path}
			next := checker.Remember(r.tree, key, func() *outline { return r.includedAs(from, reference.Path) })
			if next != nil {
				found = append(found, next)
			}
		}
		return found
	})
}

func (r *resolver) includedAs(from *outline, written string) *outline {
	if from.isRuby() && path.Ext(written) == "" {
		written += ".rb"
	}
	for folder := path.Dir(from.path); ; folder = path.Dir(folder) {
		for _, root := range includeRoots {
			name := path.Join(folder, root, written)
			if !strings.HasPrefix(name, "..") && r.tree.Blob(name).IsFile() {
				return outlineOf(r.tree.File(name))
			}
		}
		if folder == "." {
			return nil
		}
	}
}

// unchanged lists the declarations of a name in the files around one. No side has taken them away, but a use may mean them.
func (r *resolver) unchanged(from *outline, name string) []*declaration {
	files := r.filesOfType(from, name)
	if !from.hasPackages() {
		files = slices.Concat(files, checker.Remember(r.tree, neighboursKey{from}, func() []*outline {
			siblings, _ := r.tree.List(path.Dir(from.path))
			if len(siblings) > 2*fewFiles {
				return nil
			}
			return r.outlines(from, siblings)
		}))
	}
	var found []*declaration
	for _, o := range files {
		if len(o.byName[name]) > 0 && !slices.Contains(r.changedWith(name), o.path) {
			found = append(found, o.byName[name]...)
		}
	}
	return found
}
