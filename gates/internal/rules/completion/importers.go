package completion

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"gitgm/gates/internal/code/source"
	"gitgm/gates/internal/gate"
	"gitgm/gitops"
	"gitgm/gitops/uncommitted"
)

var (
	// sourceRoots end the name of a folder from which a build resolves imports.
	sourceRoots = []string{"src", "source", "lib", "app", "include", "inc", "java", "kotlin", "python"}
	// entryFiles stand for their folder in an import.
	entryFiles = []string{"index", "__init__", "mod"}
	// impliedExtensions may be left out of an import, beside those of code.
	impliedExtensions = []string{".json", ".vue", ".svelte"}
)

// importersOf maps each hidden file to a place where the changes gain an import of it.
// An import that was there before is the project's own arrangement, such as a file of local settings.
func importersOf(s *gate.Subject, changes []gitops.Change, hidden []uncommitted.Entry) (map[string]gate.Related, error) {
	targets := targetsOf(hidden)
	sources, err := s.SourcesOf(s.Lane, changes)
	importers := map[string]gate.Related{}
	for _, change := range sources {
		for _, reference := range newReferences(change) {
			for _, t := range targets[strings.ToLower(path.Base(reference.Path))] {
				if t.isMeant(s, change, reference) {
					importers[t.file] = gate.Related{Path: change.Path, Line: reference.Line}
				}
			}
		}
	}
	return importers, err
}

func newReferences(change gate.SourceChange) []source.Reference {
	if change.After == nil {
		return nil
	}
	old := map[string]bool{}
	if change.Before != nil {
		for _, reference := range change.Before.References(change.Path) {
			old[reference.Path] = true
		}
	}
	return slices.DeleteFunc(change.After.References(change.Path), func(r source.Reference) bool { return old[r.Path] })
}

// target is one name by which a hidden file may be imported.
type target struct {
	file, name string
	// isPackage is set when the name is that of the file's folder, for any file in it.
	isPackage bool
}

// targetsOf files each under the last part of its name, in lower case.
func targetsOf(hidden []uncommitted.Entry) map[string][]target {
	targets := map[string][]target{}
	add := func(t target) {
		key := strings.ToLower(path.Base(t.name))
		targets[key] = append(targets[key], t)
	}
	for _, file := range hidden {
		add(target{file: file.Path, name: file.Path})
		extension := path.Ext(file.Path)
		language, isCode := source.LanguageOf(file.Path)
		if !isCode && !slices.Contains(impliedExtensions, extension) {
			continue
		}
		stem := strings.TrimSuffix(strings.TrimSuffix(file.Path, extension), ".d")
		add(target{file: file.Path, name: stem})
		if language == source.TypeScript {
			add(target{file: file.Path, name: stem + ".js"}) // as a module is written that is yet to be compiled
		}
		if slices.Contains(entryFiles, path.Base(stem)) {
			add(target{file: file.Path, name: path.Dir(stem)})
		}
		if isCode {
			add(target{file: file.Path, name: path.Dir(stem), isPackage: true})
		}
	}
	return targets
}

func (t target) isMeant(s *gate.Subject, importer gate.SourceChange, reference source.Reference) bool {
	from := path.Dir(importer.Path)
	language := importer.After.Language
	isSpelledOut := t.name == t.file && path.Ext(t.file) != ""
	if t.isPackage != reference.Package || !isSpelledOut && !canImport(language, t.file) {
		return false
	}
	switch {
	case strings.EqualFold(t.name, path.Join(from, reference.Path)):
		return reference.Relative || language != source.Go
	case reference.Relative:
		return false
	case language == source.Go:
		return goPackage(s, t.name) == reference.Path
	}
	root, fits := strings.CutSuffix(strings.ToLower("/"+t.name), strings.ToLower("/"+reference.Path))
	isAbove := strings.HasPrefix(strings.ToLower("/"+importer.Path), root+"/")
	return fits && (isAbove || slices.Contains(sourceRoots, path.Base(root)))
}

// kin are the languages that import each other's files.
var kin = map[source.Language]source.Language{source.TypeScript: source.JavaScript, source.Kotlin: source.Java, source.CPP: source.C}

func canImport(language source.Language, file string) bool {
	other, isCode := source.LanguageOf(file)
	if !isCode {
		other = source.JavaScript
	}
	return cmp.Or(kin[language], language) == cmp.Or(kin[other], other)
}

// goPackage returns the import path of a folder, by the go.mod above it, or "".
func goPackage(s *gate.Subject, dir string) string {
	for root := dir; ; root = path.Dir(root) {
		content, _ := s.Repo.FilesOf(s.Lane).Read(path.Join(root, "go.mod")) // most folders have none
		for line := range strings.Lines(string(content)) {
			if words := strings.Fields(line); len(words) > 1 && words[0] == "module" {
				return path.Join(strings.Trim(words[1], `"`), strings.TrimPrefix(dir+"/", root+"/"))
			}
		}
		if root == "." {
			return ""
		}
	}
}
