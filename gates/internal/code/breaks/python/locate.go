package python

import (
	"path"
	"slices"
	"strings"

	"gitgm/gitops"
)

const initFile = "__init__.py"

var (
	// sourceFolders hold a project's packages.
	sourceFolders = []string{".", "src", "lib", "python"}
	// compiledEndings are those of a module that is built from something else.
	compiledEndings = []string{".pyi", ".pyx", ".py.in", ".so", ".c", ".rs"}
	// dependencyFiles list the libraries that a project installs.
	dependencyFiles = []string{"pyproject.toml", "requirements.txt", "setup.py", "setup.cfg"}
)

// location is where the path of an import leads. It is zero for a library, and for what cannot be told.
type location struct {
	module *module
	// gone has the files that were the module until a side took them away.
	gone []string
}

// locate follows an import's path, such as "a.b" or "..c", from the file that has it.
func (p *project) locate(from *module, dotted string) location {
	var found location
	for _, step := range p.route(from, dotted) {
		found = step
	}
	return found
}

// route lists the packages on the way to a module, and the module. It ends where it cannot go on.
func (p *project) route(from *module, dotted string) []location {
	rest := strings.TrimLeft(dotted, ".")
	names := strings.FieldsFunc(rest, func(r rune) bool { return r == '.' })
	dots := len(dotted) - len(rest)
	var steps []location
	switch folders := foldersAbove(from.path); {
	case dots > len(folders), dotted == "":
		return nil
	case dots > 0:
		steps = append(steps, location{module: p.packageAt(folders[dots-1])})
	default:
		steps = append(steps, p.topLevel(from, names[0]))
		names = names[1:]
	}
	for _, name := range names {
		parent := steps[len(steps)-1].module
		if parent == nil {
			break
		}
		steps = append(steps, parent.submodule(name))
	}
	return steps
}

// at finds the module that a path without ".py" stands for.
func (p *project) at(place string) location {
	found, isKnown := p.places[place]
	if !isKnown {
		found = p.lookAt(place)
		p.places[place] = found
	}
	return found
}

func (p *project) lookAt(place string) location {
	mode := p.tree.Mode(place)
	switch {
	case mode == gitops.ModeTree && p.isPackage(place):
		return location{module: p.packageAt(place)}
	case p.exists(place + ".py"):
		return location{module: p.moduleAt(place + ".py")}
	case mode == gitops.ModeTree:
		return location{module: p.packageAt(place)}
	case mode != 0 || !slices.Contains(p.changedPlaces()[path.Base(place)], place) || p.isBuilt(place):
		return location{}
	}
	return location{gone: []string{place + ".py", place}}
}

// isBuilt reports whether a module that git lacks is compiled or generated.
func (p *project) isBuilt(place string) bool {
	if slices.ContainsFunc(compiledEndings, func(ending string) bool { return p.exists(place + ending) }) {
		return true
	}
	for _, folder := range foldersAbove(place) {
		for pattern := range strings.FieldsSeq(p.tree.Text(path.Join(folder, ".gitignore"))) {
			isMatch, err := path.Match(path.Base(pattern), path.Base(place)+".py")
			if err == nil && isMatch && strings.HasSuffix(pattern, ".py") {
				return true
			}
		}
	}
	return false
}

// topLevel finds the first name of an absolute import.
func (p *project) topLevel(from *module, name string) location {
	if isStandardModule(name) {
		return location{}
	}
	found, isKnown := from.topLevels[name]
	if !isKnown {
		found = p.searchRoots(from, name)
		from.topLevels[name] = found
	}
	return found
}

// searchRoots prefers a module to one that is gone, and that to a mere folder, which may only share a library's name.
func (p *project) searchRoots(from *module, name string) location {
	var gone, folder location
	for _, root := range p.rootsFor(from, name) {
		found := p.at(path.Join(root, name))
		switch {
		case found.gone != nil:
			gone.gone = append(gone.gone, found.gone...)
		case found.module == nil, found.module == from && from.folder == "":
		case !found.module.isNamespace:
			return found
		case folder.module == nil:
			folder = found
		}
	}
	if gone.gone == nil {
		return folder
	}
	if folder.module != nil || p.mayLiveElsewhere(from, name) {
		return location{}
	}
	return gone
}

// rootsFor lists the folders that may be on the path: those above a file that are no package, and their source folders.
// A package in another part of the repository matters only if a side changes it, and so the changes lead to it.
func (p *project) rootsFor(from *module, name string) []string {
	var roots []string
	for _, folder := range foldersAbove(from.path) {
		if folder != "." && p.isPackage(folder) {
			continue
		}
		for _, inner := range sourceFolders {
			roots = append(roots, path.Join(folder, inner))
		}
	}
	var far []string
	for _, place := range p.changedPlaces()[name] {
		root := path.Dir(place)
		wasPackage := slices.Contains(p.changedWith(""), path.Join(place, initFile))
		if (wasPackage || p.isPackage(place)) && p.isProjectRoot(root) {
			far = append(far, root)
		}
	}
	if len(far) == 1 {
		roots = append(roots, far...)
	}
	return roots
}

// isProjectRoot reports whether a folder holds the packages of a project that can be installed.
func (p *project) isProjectRoot(folder string) bool {
	if slices.Contains(sourceFolders, path.Base(folder)) {
		return !p.isPackage(folder)
	}
	return slices.ContainsFunc(dependencyFiles, func(name string) bool { return p.exists(path.Join(folder, name)) })
}

// mayLiveElsewhere reports whether a module that is gone may have moved to another folder on the path, or become a library.
func (p *project) mayLiveElsewhere(from *module, name string) bool {
	for _, place := range p.changedPlaces()[name] {
		if !p.isPackage(path.Dir(place)) && (p.exists(place+".py") || p.isPackage(place)) {
			return true
		}
	}
	for _, folder := range foldersAbove(from.path) {
		for _, file := range dependencyFiles {
			if requires(p.tree.Text(path.Join(folder, file)), name) {
				return true
			}
		}
	}
	return false
}

// requires reports whether a list of dependencies has a library alone on a line, or with a version.
func requires(dependencies, name string) bool {
	for entry := range strings.FieldsFuncSeq(strings.ReplaceAll(dependencies, "-", "_"), func(r rune) bool { return r == '\n' || r == '[' }) {
		rest, isNamed := strings.CutPrefix(strings.Trim(entry, " \t\"',]"), name)
		rest = strings.TrimSpace(rest)
		isVersion := strings.IndexAny(rest, "<>~") == 0 || strings.HasPrefix(rest, "==")
		if isNamed && (rest == "" || isVersion) {
			return true
		}
	}
	return false
}
