package golang

import (
	"go/ast"
	"path"
	"slices"
	"strings"

	"gitgm/gates/internal/code/breaks/checker"
)

// likelyName is an import's name, if its package is named as most are.
func likelyName(spec *ast.ImportSpec) string {
	if spec.Name != nil {
		return spec.Name.Name
	}
	folder, name := path.Split(importPath(spec))
	isVersion := len(name) > 1 && name[0] == 'v' && strings.Trim(name[1:], "0123456789") == ""
	if isVersion && folder != "" {
		name = path.Base(folder)
	}
	name = strings.TrimPrefix(name, "go-")
	if end := strings.IndexAny(name, ".-"); end > 0 {
		return name[:end]
	}
	return name
}

// nameOf is the name by which a file knows an import. The package is read only if that is in doubt.
func (s *subject) nameOf(file *parsedFile, spec *ast.ImportSpec) string {
	name := likelyName(spec)
	if spec.Name != nil || file.qualifiers[name] && len(file.byLikelyName[name]) == 1 {
		return name
	}
	if view := s.imported(importPath(spec)); view != nil {
		return view.name
	}
	if last := path.Base(importPath(spec)); file.qualifiers[last] {
		return last
	}
	return name
}

// importNamed returns nil if a file has no import of this name.
func (s *subject) importNamed(file *parsedFile, name string) *ast.ImportSpec {
	if likely := file.byLikelyName[name]; len(likely) == 1 {
		return likely[0]
	}
	if s.importNames[file] == nil {
		s.importNames[file] = map[string]*ast.ImportSpec{}
		for _, spec := range file.syntax.Imports {
			s.importNames[file][s.nameOf(file, spec)] = spec
		}
	}
	return s.importNames[file][name]
}

func (s *subject) importFaults() []checker.Fault {
	var faults []checker.Fault
	byName := map[string]*ast.ImportSpec{}
	for _, spec := range s.syntax.Imports {
		imported := importPath(spec)
		if found := s.module.find(imported); found.origin == nowhere {
			faults = append(faults, s.missingPackage(spec, found))
			continue
		}
		name := s.nameOf(s.parsedFile, spec)
		if name == "_" || name == "." || imported == "C" {
			continue
		}
		if folder, isRenamed := s.renamedPackage(spec); isRenamed {
			clause := "package " + name
			faults = append(faults, checker.Fault{Kind: checker.Unresolved, Line: s.line(spec.Pos()), Symbol: clause, Causes: []string{clause}, Files: []string{folder}})
		} else if twin := byName[name]; twin != nil {
			faults = append(faults, s.doubled(name, spec.Pos(), twin.Pos()))
		} else if !s.qualifiers[name] {
			faults = append(faults, checker.Fault{Kind: checker.Unused, Line: s.line(spec.Pos()), Symbol: imported})
		} else if twin := s.twinOfImport(name); twin != nil {
			faults = append(faults, s.doubled(name, spec.Pos(), twin.Pos()))
		}
		byName[name] = spec
	}
	return faults
}

// twinOfImport finds what the package declares under an import's name. Its tests count, though the file may be none.
func (s *subject) twinOfImport(name string) *ast.Ident {
	if file := s.own.declarer(name); file != nil {
		return file.parse(s.tree).bySymbol[name].name
	}
	isNeighbour := func(file string) bool { return isTest(file) && path.Dir(file) == s.folder }
	if !slices.ContainsFunc(s.tree.LinesWith(name), isNeighbour) {
		return nil
	}
	return s.twinElsewhere(name)
}

// renamedPackage reports whether the file knows an import only by a name that a side has taken from the package.
func (s *subject) renamedPackage(spec *ast.ImportSpec) (folder string, isRenamed bool) {
	name := likelyName(spec)
	found := s.module.find(importPath(spec))
	if spec.Name != nil || found.origin != inProject || !s.qualifiers[name] || len(s.byLikelyName[name]) != 1 {
		return "", false
	}
	isInPackage := func(file string) bool { return path.Dir(file) == found.folder }
	if !slices.ContainsFunc(s.tree.LinesWith("package "+name), isInPackage) {
		return "", false
	}
	actual := s.packageIn(found.folder)
	return found.folder, actual != "" && actual != name && !s.qualifiers[actual]
}

func (s *subject) missingPackage(spec *ast.ImportSpec, found location) checker.Fault {
	imported := importPath(spec)
	fault := checker.Fault{Kind: checker.Unresolved, Line: s.line(spec.Pos()), Symbol: imported}
	switch {
	case found.folder != "":
		fault.Files = []string{found.folder}
	case s.module.modFile == "":
		for tail := imported; tail != ""; _, tail, _ = strings.Cut(tail, "/") {
			fault.Files = append(fault.Files, tail)
		}
	default:
		// Any start of the path may be the module that was renamed or dropped.
		fault.Files = []string{s.module.modFile}
		for prefix := imported; prefix != "."; prefix = path.Dir(prefix) {
			fault.Causes = append(fault.Causes, prefix)
		}
	}
	return fault
}

// cycles finds the imports that lead back to the subject's package.
func (s *subject) cycles() []checker.Fault {
	cannotBeImported := s.own.name == "main" || isTest(s.path) && strings.HasSuffix(s.own.name, "_test")
	if cannotBeImported {
		return nil
	}
	var faults []checker.Fault
	visited := map[string]bool{}
	for _, spec := range s.syntax.Imports {
		imported := importPath(spec)
		// The way is long, and a cycle that is new runs through an import that is new.
		if s.module.find(imported).origin != inProject || !slices.Contains(s.tree.LinesWith(imported), s.path) {
			continue
		}
		if way, leadsBack := s.wayBack(imported, visited); leadsBack {
			faults = append(faults, checker.Fault{Kind: checker.Cycle, Line: s.line(spec.Pos()), Symbol: imported, Files: way})
			clear(visited)
		}
	}
	return faults
}

// wayBack lists the files through which an import leads to the subject's folder, the last first.
func (s *subject) wayBack(imported string, visited map[string]bool) (way []string, leadsBack bool) {
	found := s.module.find(imported)
	if found.origin != inProject || visited[found.folder] {
		return nil, false
	}
	if found.folder == s.folder {
		return nil, true
	}
	visited[found.folder] = true
	for _, file := range indexOf(s.tree, found.folder, false).files {
		if s.build.with(file.Constraint) == never {
			continue
		}
		for next := range strings.FieldsSeq(file.Imports) {
			if way, leadsBack := s.wayBack(next, visited); leadsBack {
				return append(way, file.Path), true
			}
		}
	}
	return nil, false
}
