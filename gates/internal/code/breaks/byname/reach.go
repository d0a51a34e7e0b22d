package byname

import (
	"path"
	"slices"
	"strings"

	"gitgm/gates/internal/code/source"
	"gitgm/gates/internal/code/words"
)

// certainty says whether a use means a declaration.
type certainty int

const (
	missing certainty = iota
	unsure
	found
)

// reach says whether code in a file can mean a top-level declaration by its name alone.
func (r *resolver) reach(from *outline, d *declaration) certainty {
	switch {
	case d.file == from:
		return found
	case d.isFallback():
		return unsure
	case d.isPrivate && !from.syntax.Preprocessor:
		return missing
	case d.isPrivate:
		if slices.Contains(r.included(from), d.file) {
			return found
		}
		return missing
	case from.syntax.ImportsNamespaces:
		return r.reachByNamespace(from, d.file.Package)
	case from.importsMembers():
		return from.reachByPackage(d)
	case r.hasLeadTo(from, d), d.speaksForItself():
		return found
	}
	return unsure
}

func (r *resolver) reachByNamespace(from *outline, namespace string) certainty {
	global := r.globalImports(path.Dir(from.path))
	isIt := func(imported source.Import) bool { return imported.Path == namespace }
	isAround := namespace == "" || strings.HasPrefix(from.Package+".", namespace+".")
	switch {
	case isAround || slices.ContainsFunc(from.Imports, isIt) || slices.ContainsFunc(global, isIt):
		return found
	case len(from.Imports)+len(global) == 0: // the build may add them
		return unsure
	}
	return missing
}

func (o *outline) reachByPackage(d *declaration) certainty {
	own := d.file.Package
	reached := missing
	// PHP falls back to the global namespace for all but classes.
	if o.Package == own || own == "" && o.syntax.InPage && d.kind != typeName {
		reached = found
	}
	for _, imported := range o.Imports {
		isFromThere := strings.TrimPrefix(imported.Path, `\`) == own
		switch {
		case imported.Member == d.name && isFromThere:
			return found
		case imported.Name == d.name && d.kind == typeName:
			return missing
		case imported.Member == "*" && isFromThere:
			reached = found
		}
	}
	return reached
}

// hasLeadTo looks for evidence where a language has none but global names: one folder or module, an import, a class's own file.
func (r *resolver) hasLeadTo(from *outline, d *declaration) bool {
	file := d.file.path
	if path.Dir(file) == path.Dir(from.path) || d.kind == typeName && isNamedAfter(file, d.name) {
		return true
	}
	folders := strings.Split(path.Dir(file), "/")
	importsModules := from.names.Labels
	if importsModules && moduleOf(file) == moduleOf(from.path) {
		return true
	}
	for _, imported := range from.Imports {
		if stemOf(imported.Path) == stemOf(file) && !from.isSystemInclude(imported) || importsModules && slices.Contains(folders, imported.Path) {
			return true
		}
	}
	return slices.Contains(r.included(from), d.file)
}

// speaksForItself reports whether a global name is evidence alone, as a function's of several words is.
// The build, or a loader, may bring its file in. In C that file must be a header of the project's own.
func (d *declaration) speaksForItself() bool {
	file := d.file.path
	isShared := !d.file.syntax.Preprocessor || isHeader(file) && !systemHeaders.Has(stemOf(file))
	isCallable := d.kind == function || d.file.isShell()
	return isShared && isCallable && len(words.Split(d.name)) > 1
}

// moduleOf gives the folder of a Swift file's module: the one below Sources or Tests, or else the top one.
func moduleOf(file string) string {
	folders := strings.Split(path.Dir(file), "/")
	last := slices.IndexFunc(folders, func(folder string) bool { return folder == "Sources" || folder == "Tests" }) + 1
	return path.Join(folders[:min(last+1, len(folders))]...)
}

// outermost returns the top-level declaration that holds this one.
func (d *declaration) outermost() *declaration {
	for d.outer != nil {
		d = d.outer
	}
	return d
}

// isMember is false for a declaration that its name alone may mean.
func (d *declaration) isMember() bool { return d.owner != "" }
