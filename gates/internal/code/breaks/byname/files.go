package byname

import (
	"path"
	"slices"
	"strings"

	"gitgm/gates/internal/code/breaks/checker"
	"gitgm/gates/internal/code/language"
	"gitgm/gates/internal/code/source"
)

// resolver looks names up in one tree.
type resolver struct{ tree *checker.Tree }

// A base far ahead has changed a common word in hundreds of files.
const (
	// fewFiles are all read. Of more, only those are that a path gives reason for.
	fewFiles = 8
	// mostFiles is the count above which none is read.
	mostFiles = 48
	// mostNamesakes is the count of declarations of one name above which none is tried.
	mostNamesakes = 200
)

type (
	changedKey struct{ word string }
	listingKey struct {
		from *outline
		word string
	}
	includesKey   struct{ from *outline }
	neighboursKey struct{ from *outline }
	namedAfterKey struct {
		from *outline
		name string
	}
)

func (r *resolver) changedWith(word string) []string {
	return checker.Remember(r.tree, changedKey{word}, func() []string { return r.tree.ChangedWith(word) })
}

// listing is the declarations of one name in a file and in the changed files.
type listing struct {
	declared []*declaration
	// hasGaps is set when a file that may hold another was not read.
	hasGaps bool
}

func (r *resolver) listed(from *outline, word string) listing {
	return checker.Remember(r.tree, listingKey{from, word}, func() listing {
		found := listing{declared: slices.Clone(from.byName[word])}
		paths := slices.DeleteFunc(slices.Clone(r.changedWith(word)), func(name string) bool { return name == from.path || !from.canCall(name) })
		if len(paths) > fewFiles && (from.hasPackages() || from.syntax.Preprocessor) {
			paths = slices.DeleteFunc(paths, func(name string) bool { return !from.pointsTo(name) })
		}
		if len(paths) > mostFiles {
			paths = slices.DeleteFunc(paths, func(name string) bool { return !isNamedAfter(name, word) })
			found.hasGaps = len(paths) == 0
		}
		for _, name := range paths {
			file := r.tree.File(name)
			if o := outlineOf(file); o != nil {
				found.declared = append(found.declared, o.byName[word]...)
			} else if file != nil {
				found.hasGaps = true
			}
		}
		if len(found.declared) > mostNamesakes { // each use would be tried on each
			return listing{hasGaps: true}
		}
		return found
	})
}

func (o *outline) canCall(file string) bool {
	lang, isKnown := language.Of(file)
	return isKnown && o.Language.CanCall(lang)
}

// pointsTo reports whether a path alone gives reason to look in a file.
func (o *outline) pointsTo(file string) bool {
	return path.Dir(file) == path.Dir(o.path) || o.words()[stemOf(file)] || o.importsFolder(path.Dir(file)) || isHeader(file)
}

func (o *outline) importsFolder(folder string) bool {
	// Kotlin imports a function from a file of any name.
	if !o.names.Extensible {
		return false
	}
	dotted := strings.ReplaceAll(folder, "/", ".")
	isIt := func(imported source.Import) bool { return strings.HasSuffix(dotted, imported.Path) }
	return slices.ContainsFunc(o.Imports, isIt)
}

func stemOf(file string) string {
	stem, _, _ := strings.Cut(path.Base(file), ".")
	return stem
}

// isNamedAfter takes user_store.rb and UserStore.java for the files of UserStore.
func isNamedAfter(file, name string) bool { return isSameWords(stemOf(file), name) }

func isSameWords(a, b string) bool {
	return foldedName(a) == foldedName(b)
}

// filesOfType lists the files, changed or not, in which a type of this name would be by custom.
func (r *resolver) filesOfType(from *outline, name string) []*outline {
	return checker.Remember(r.tree, namedAfterKey{from, name}, func() []*outline {
		folders := []string{path.Dir(from.path)}
		if from.importsMembers() {
			folders = from.packageFolders(name)
		} else if !from.syntax.Preprocessor {
			folders = append(folders, path.Dir(folders[0]), path.Dir(path.Dir(folders[0])))
		}
		var paths []string
		for _, folder := range slices.Compact(folders) {
			paths = append(paths, r.byStem(folder)[foldedName(name)]...)
		}
		return append(r.outlines(from, paths), r.included(from)...)
	})
}

func foldedName(name string) string { return strings.ToLower(strings.ReplaceAll(name, "_", "")) }

type stemsKey struct{ folder string }

func (r *resolver) byStem(folder string) map[string][]string {
	return checker.Remember(r.tree, stemsKey{folder}, func() map[string][]string {
		stems := map[string][]string{}
		files, _ := r.tree.List(folder)
		for _, file := range files {
			stem := foldedName(stemOf(file))
			stems[stem] = append(stems[stem], file)
		}
		return stems
	})
}

// packageFolders lists where a class would lie if folders follow packages. Tests see the product's classes too.
func (o *outline) packageFolders(class string) []string {
	asPath := strings.NewReplacer(".", "/", `\`, "/").Replace
	folder := path.Dir(o.path)
	own := asPath(o.Package)
	// The root is what is left when the two lose their common end.
	root := folder
	for own != "." && own != "" && path.Base(root) == path.Base(own) {
		root = path.Dir(root)
		own = path.Dir(own)
	}
	for _, imported := range o.Imports {
		if imported.Name == class {
			folder = path.Join(root, strings.TrimPrefix(asPath(imported.Path)+"/", own+"/"))
		}
	}
	return []string{folder, strings.Replace(folder, "src/test/", "src/main/", 1)}
}

func (r *resolver) outlines(from *outline, paths []string) []*outline {
	var found []*outline
	for _, name := range paths {
		if name == from.path || !from.canCall(name) {
			continue
		}
		if o := outlineOf(r.tree.File(name)); o != nil {
			found = append(found, o)
		}
	}
	return found
}
