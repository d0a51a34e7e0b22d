package completion

import (
	"path"
	"slices"
	"strings"

	"gitgm/gates/internal/code/language"
	"gitgm/gates/internal/code/manifest"
	"gitgm/gates/internal/code/source"
	"gitgm/gates/internal/gate"
	"gitgm/gitops"
	"gitgm/gitops/uncommitted"
)

// sourceRoots end the name of a folder from which a build resolves imports.
var sourceRoots = []string{"src", "source", "lib", "app", "include", "inc", "java", "kotlin", "python"}

// importersOf maps each hidden file to a place where the changes gain an import of it.
// An import that was there before is the project's own arrangement, such as a file of local settings.
func importersOf(s *gate.Subject, changes []gitops.Change, hidden []uncommitted.Entry) (map[string]gate.Related, error) {
	targets := targetsOf(hidden)
	sources, err := s.SourcesOf(s.Lane, changes)
	manifests := manifest.NewReader(func(path string) []byte {
		content, _ := s.Repo.FilesOf(s.Lane).Read(path) // most folders have none
		return content
	})
	importers := map[string]gate.Related{}
	for _, change := range sources {
		for _, reference := range newReferences(change) {
			for _, t := range targets[strings.ToLower(path.Base(reference.Path))] {
				if t.isMeant(manifests, change, reference) {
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
		lang, isCode := language.Of(file.Path)
		if !slices.ContainsFunc(language.All, func(importer *language.Language) bool { return canImport(importer, file.Path) }) {
			continue
		}
		stem := strings.TrimSuffix(strings.TrimSuffix(file.Path, extension), ".d")
		add(target{file: file.Path, name: stem})
		if isCode && lang.Modules.CompiledExtension != "" {
			add(target{file: file.Path, name: stem + lang.Modules.CompiledExtension}) // as a module is written that is yet to be compiled
		}
		if language.IsEntryFile(path.Base(stem)) {
			add(target{file: file.Path, name: path.Dir(stem)})
		}
		if isCode {
			add(target{file: file.Path, name: path.Dir(stem), isPackage: true})
		}
	}
	return targets
}

func (t target) isMeant(manifests *manifest.Reader, importer gate.SourceChange, reference source.Reference) bool {
	from := path.Dir(importer.Path)
	lang := importer.After.Language
	byModule := lang.Modules.Paths == language.ModulePath
	isSpelledOut := t.name == t.file && path.Ext(t.file) != ""
	if t.isPackage != reference.Package || !isSpelledOut && !canImport(lang, t.file) {
		return false
	}
	switch {
	case strings.EqualFold(t.name, path.Join(from, reference.Path)):
		return reference.Relative || !byModule
	case reference.Relative:
		return false
	case byModule:
		return manifests.ImportPath(t.name) == reference.Path
	}
	root, fits := strings.CutSuffix(strings.ToLower("/"+t.name), strings.ToLower("/"+reference.Path))
	isAbove := strings.HasPrefix(strings.ToLower("/"+importer.Path), root+"/")
	return fits && (isAbove || slices.Contains(sourceRoots, path.Base(root)))
}

// canImport reports whether a language can import a file without spelling out its extension.
func canImport(importer *language.Language, file string) bool {
	if other, isCode := language.Of(file); isCode {
		return importer.CanCall(other)
	}
	return slices.Contains(importer.Modules.OtherExtensions, path.Ext(file))
}
