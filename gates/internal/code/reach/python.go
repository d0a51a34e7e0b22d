package reach

import (
	"cmp"
	"go/token"
	"path"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"gitgm/gates/internal/code/breaks/checker"
	"gitgm/gates/internal/code/language"
	"gitgm/gates/internal/code/manifest"
	"gitgm/gates/internal/code/paths"
	"gitgm/gates/internal/code/shape"
	"gitgm/gates/internal/code/source"
)

type pythonRules struct{ *Finder }

const initFile = "__init__.py"

var (
	distributionFiles = []string{"pyproject.toml", "setup.py", "setup.cfg"}
	pythonPrograms    = []string{"__main__.py", "setup.py", "manage.py", "noxfile.py"}
)

// loaded leaves out the imports in functions and those only for type checkers, which are how Python avoids a cycle.
func (p pythonRules) loaded(file *checker.File) []source.Import {
	parsed := parseOnce(file)
	if parsed == nil {
		return nil
	}
	first, last := typeCheckingLines(parsed)
	return slices.DeleteFunc(slices.Clone(parsed.Imports), func(i source.Import) bool {
		return isInFunction(parsed, i.Line) || first <= i.Line && i.Line <= last
	})
}

func typeCheckingLines(file *source.File) (first, last int) {
	at := find(file, "TYPE_CHECKING", ":")
	if at < 0 {
		return 0, 0
	}
	first = int(file.Tokens[at].Line)
	last = first
	for _, t := range file.Tokens[at:] {
		if t.Column == 0 {
			break
		}
		last = int(t.Line)
	}
	return first, last
}

type pythonRootsKey string

// rootsOf lists the folders that may be on the path for code in a folder: those above it that are no package, and their src.
func (p pythonRules) rootsOf(folder string) []string {
	return checker.Remember(p.tree, pythonRootsKey(folder), func() []string {
		var roots []string
		for _, above := range paths.Upwards(folder) {
			if above == "." || !p.exists(above, initFile) {
				roots = append(roots, above)
			}
			if !p.exists(above, "src", initFile) {
				roots = append(roots, path.Join(above, "src"))
			}
		}
		return roots
	})
}

func (p pythonRules) resolve(from string, imported source.Import) string {
	dotted := strings.TrimLeft(imported.Path, ".")
	roots := p.rootsOf(path.Dir(from))
	if dots := len(imported.Path) - len(dotted); dots > 0 {
		above := paths.Upwards(path.Dir(from))
		roots = above[min(dots, len(above))-1:][:1]
	}
	for _, root := range roots {
		module := path.Join(root, strings.ReplaceAll(dotted, ".", "/"))
		for _, place := range []string{path.Join(module, imported.Member), module} {
			for _, name := range []string{place + ".py", path.Join(place, initFile)} {
				if p.exists(name) {
					return name
				}
			}
		}
	}
	return ""
}

// moduleName is the dotted name by which one file imports another, or "" if there is none.
func (p pythonRules) moduleName(from, to string) string {
	root, isFound := p.rootFor(from, to)
	if !isFound || path.Ext(to) != ".py" {
		return ""
	}
	parts := partsBelow(root, strings.TrimSuffix(paths.WithoutExtension(to), "/__init__"))
	if slices.ContainsFunc(parts, func(part string) bool { return !token.IsIdentifier(part) && !token.IsKeyword(part) }) {
		return ""
	}
	return strings.Join(parts, ".")
}

func (p pythonRules) rootFor(from, to string) (root string, isFound bool) {
	for _, folder := range paths.Upwards(path.Dir(to)) {
		if folder != "." && p.exists(folder, initFile) {
			root = path.Dir(folder)
		}
	}
	// A folder with no __init__.py can be imported too, as the caller's own imports may show.
	for _, candidate := range p.rootsOf(path.Dir(from)) {
		if isIn(to, candidate) && p.importsFrom(from, paths.Stem(partsBelow(candidate, to)[0])) {
			return candidate, true
		}
	}
	home := p.distributionOf(to)
	isBeside := path.Dir(from) == path.Dir(to)
	switch {
	case root != "":
		return root, true
	case isBeside, path.Dir(to) == "." && home == "":
		return path.Dir(to), true
	}
	root = path.Dir(home)
	if isIn(to, path.Join(root, "src")) {
		root = path.Join(root, "src")
	}
	isInOneFolder := isIn(from, path.Join(root, partsBelow(root, to)[0]))
	return root, isInOneFolder || path.Dir(from) == root
}

func (p pythonRules) importsFrom(file, top string) bool {
	parsed := p.source(file)
	return parsed != nil && slices.ContainsFunc(parsed.Imports, func(i source.Import) bool { return strings.HasPrefix(i.Path+".", top+".") })
}

// distributionOf finds the nearest manifest above a file, or "".
func (p pythonRules) distributionOf(file string) string {
	for _, folder := range paths.Upwards(path.Dir(file)) {
		for _, name := range distributionFiles {
			if p.exists(folder, name) {
				return path.Join(folder, name)
			}
		}
	}
	return ""
}

func (p pythonRules) link(from, to string) link {
	if slices.Contains(pythonPrograms, path.Base(to)) {
		return barred(Program, to)
	}
	name := p.moduleName(from, to)
	if name == "" {
		return barred(NoModule, to)
	}
	top, _, _ := strings.Cut(name, ".")
	ours := p.distributionOf(from)
	theirs := p.distributionOf(to)
	isInstalled := ours == theirs || p.importsFrom(from, top) || p.requires(from, theirs)
	switch {
	case isInstalled:
		return p.cycleLink(p, from, to, p.packagesOnTheWay(from, to)...)
	case p.requires(to, ours):
		return barred(ProjectCycle, path.Dir(theirs))
	case ours == "", theirs == "":
		return barred(OtherProject, path.Dir(cmp.Or(theirs, to)))
	}
	return link{dependency: Dependency{Name: p.distributionName(theirs), Manifest: ours}}
}

// packagesOnTheWay lists the __init__.py files that run when a module is imported, less those that ran for the importer.
func (p pythonRules) packagesOnTheWay(from, to string) []string {
	var files []string
	for _, folder := range paths.Upwards(path.Dir(to)) {
		if !isIn(from, folder) && p.exists(folder, initFile) {
			files = append(files, path.Join(folder, initFile))
		}
	}
	return files
}

func (p pythonRules) distributionName(file string) string {
	var declared struct {
		Project struct{ Name string }
		Tool    struct{ Poetry struct{ Name string } }
	}
	_ = toml.Unmarshal([]byte(p.tree.Text(file)), &declared) // one that is no TOML goes by its folder
	return cmp.Or(declared.Project.Name, declared.Tool.Poetry.Name, path.Base(path.Dir(file)))
}

type manifestsKey struct{}

func (p pythonRules) requires(file, distribution string) bool {
	if distribution == "" {
		return false
	}
	reader := checker.Remember(p.tree, manifestsKey{}, func() *manifest.Reader {
		return manifest.NewReader(func(name string) []byte { return append([]byte(nil), p.tree.Text(name)...) })
	})
	plain := strings.NewReplacer("_", "-", ".", "-").Replace
	wanted := plain(p.distributionName(distribution))
	for name := range reader.For(file, language.Python).Dependencies {
		if strings.EqualFold(plain(name), wanted) {
			return true
		}
	}
	return false
}

func (p pythonRules) spell(ours, theirs shape.Function) Route {
	if ours.Path == theirs.Path {
		return Route{Call: theirs.Symbol()}
	}
	var route Route
	if !theirs.Exported {
		public := *theirs.Function
		public.Name = strings.TrimLeft(public.Name, "_")
		theirs.Function = &public
		route.Export = "drop its leading underscore"
	}
	top := topName(theirs)
	for _, present := range ours.File.Imports {
		if present.Member == top && !isInFunction(ours.File, present.Line) && p.resolve(ours.Path, present) == theirs.Path {
			route.Call = under(present.Name, theirs)
			return route
		}
	}
	route.Import = "from " + p.moduleName(ours.Path, theirs.Path) + " import " + top
	route.Call = theirs.Symbol()
	return route
}
