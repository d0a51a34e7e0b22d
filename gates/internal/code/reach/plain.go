package reach

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"gitgm/gates/internal/code/breaks/checker"
	"gitgm/gates/internal/code/language"
	"gitgm/gates/internal/code/paths"
	"gitgm/gates/internal/code/shape"
	"gitgm/gates/internal/code/source"
)

// plainRules serve the languages in which files may refer to each other freely, and go by their facts alone.
type plainRules struct {
	*Finder
	facts
}

func (plainRules) resolve(string, source.Import) string { return "" }
func (plainRules) loaded(*checker.File) []source.Import { return nil }

// project is a folder that is built as one, and the file that says so.
type project struct{ folder, manifest string }

func (p plainRules) projectOf(file string) project {
	for _, folder := range paths.Upwards(path.Dir(file)) {
		files, _ := p.tree.List(folder)
		for _, pattern := range p.projects {
			i := slices.IndexFunc(files, func(name string) bool { return strings.HasSuffix(name, strings.TrimPrefix(pattern, "*")) })
			if i >= 0 {
				return project{swiftTarget(folder, file), files[i]}
			}
		}
	}
	return project{folder: "."}
}

// swiftTarget narrows a Swift package to the folder in Sources that holds a file, which is a module of its own.
func swiftTarget(folder, file string) string {
	below := partsBelow(folder, file)
	if len(below) > 2 && below[0] == "Sources" {
		return path.Join(folder, below[0], below[1])
	}
	return folder
}

func (p plainRules) link(from, to string) link {
	if p.isProgram(from, to) {
		return barred(Program, to)
	}
	ours := p.projectOf(from)
	theirs := p.projectOf(to)
	switch {
	case ours == theirs, p.lists(ours, theirs), p.importsPackageOf(from, to):
		return link{}
	case p.lists(theirs, ours):
		return barred(ProjectCycle, theirs.folder)
	case ours.manifest == "", theirs.manifest == "", theirs.folder == ".":
		return barred(OtherProject, theirs.folder)
	}
	return link{dependency: Dependency{Name: path.Base(theirs.folder), Manifest: ours.manifest}}
}

// lists reports whether one project's manifest has the name of another's folder.
func (p plainRules) lists(user, used project) bool {
	if user.manifest == "" || user.manifest == used.manifest {
		return false
	}
	name := path.Base(used.folder)
	for word := range strings.FieldsFuncSeq(p.tree.Text(user.manifest), func(r rune) bool { return strings.ContainsRune(" \n\t\"'<>:/\\(),", r) }) {
		if word == name || word == name+path.Ext(used.manifest) {
			return true
		}
	}
	return false
}

func (p plainRules) importsPackageOf(from, to string) bool {
	ours := p.source(from)
	theirs := p.source(to)
	if ours == nil || theirs == nil {
		return false
	}
	module := path.Base(p.projectOf(to).folder)
	return slices.ContainsFunc(ours.Imports, func(i source.Import) bool { return i.Path == module || i.Path == theirs.Package })
}

func (p plainRules) isProgram(from, to string) bool {
	theirs := p.source(to)
	if theirs == nil {
		return false
	}
	if len(p.headers) > 0 {
		return slices.ContainsFunc(theirs.Functions, func(fn source.Function) bool { return fn.Symbol() == "main" })
	}
	isLibrary := sharedness(to) > 0 || sharedness(path.Dir(to)) > 0 || loadsFile(p.source(from), to)
	runs := theirs.Script || theirs.Language == language.Shell
	return p.scriptsRun && runs && !isLibrary
}

// loadsFile goes by a file's name alone, since the path before it may be computed.
func loadsFile(file *source.File, other string) bool {
	return file != nil && slices.ContainsFunc(file.Imports, func(i source.Import) bool { return paths.Stem(i.Path) == paths.Stem(other) })
}

func (p plainRules) spell(ours, theirs shape.Function) Route {
	route := Route{Call: strings.TrimPrefix(theirs.Owner+p.scope+theirs.Name, p.scope)}
	if len(p.headers) > 0 {
		return p.throughHeader(ours, theirs, route)
	}
	if !p.sees(ours, theirs) {
		route.Export = p.export
	}
	isInOtherPackage := theirs.File.Package != "" && theirs.File.Package != ours.File.Package
	isImported := slices.ContainsFunc(ours.File.Imports, func(i source.Import) bool {
		return i.Path == theirs.File.Package && slices.Contains([]string{"", "*", topName(theirs)}, i.Member)
	})
	switch {
	case ours.Path == theirs.Path, isImported:
	case p.importName != "" && isInOtherPackage && (theirs.Owner != "" || p.importFile == ""):
		route.Import = fmt.Sprintf(p.importName, theirs.File.Package, topName(theirs))
	case p.importName != "" && theirs.Owner != "":
	case p.importFile != "" && !loadsFile(ours.File, theirs.Path):
		route.Import = fmt.Sprintf(p.importFile, strings.TrimPrefix(relative(ours.Path, theirs.Path), "./"))
	}
	return route
}

func (p plainRules) sees(ours, theirs shape.Function) bool {
	switch p.extentOf(theirs) {
	case inClass:
		return ours.Path == theirs.Path && ours.Owner == theirs.Owner
	case inFile:
		return ours.Path == theirs.Path
	case inPackage:
		return ours.File.Package == theirs.File.Package
	case inProject:
		return p.projectOf(ours.Path) == p.projectOf(theirs.Path)
	}
	return true
}

func (p plainRules) extentOf(fn shape.Function) extent {
	modifiers := modifiersOf(fn)
	switch {
	case holds(modifiers, "private", "protected") && fn.Owner != "":
		return inClass
	case holds(modifiers, "private", "fileprivate"):
		return inFile
	case holds(modifiers, "internal"):
		return inProject
	case holds(modifiers, "public", "open"):
		return p.extentOfOwner(fn)
	case p.unmarked == everywhere && !fn.Exported && fn.Owner != "":
		return inClass
	}
	return p.unmarked
}

// extentOfOwner is how far a public method's class can be seen.
func (p plainRules) extentOfOwner(fn shape.Function) extent {
	at := find(fn.File, "class", fn.Owner)
	if at < 0 || p.unmarked == everywhere {
		return everywhere
	}
	start := at
	for start > 0 && !fn.File.StartsLine(start) {
		start--
	}
	if holds(fn.File.Tokens[start:at], "public", "open") {
		return everywhere
	}
	if p.unmarked == inClass {
		return inProject
	}
	return p.unmarked
}

// throughHeader finds the header that declares a function, among those that its own file includes.
func (p plainRules) throughHeader(ours, theirs shape.Function, route Route) Route {
	header := p.headerOf(theirs)
	switch {
	case ours.Path == theirs.Path:
	case header == "" && !theirs.Exported, header != theirs.Path && !theirs.Exported:
		route.Export = p.export
	case header == "":
		route.Export = "declare it in a header"
	case !loadsFile(ours.File, header):
		route.Import = fmt.Sprintf(p.importFile, strings.TrimPrefix(relative(ours.Path, header), "./"))
	}
	return route
}

func (p plainRules) headerOf(fn shape.Function) string {
	if slices.Contains(p.headers, path.Ext(fn.Path)) {
		return fn.Path
	}
	for _, included := range fn.File.Imports {
		for _, folder := range paths.Upwards(path.Dir(fn.Path)) {
			for _, name := range []string{path.Join(folder, included.Path), path.Join(folder, "include", included.Path)} {
				if header := p.source(name); header != nil && find(header, fn.Name, "(") >= 0 {
					return name
				}
			}
		}
	}
	return ""
}
