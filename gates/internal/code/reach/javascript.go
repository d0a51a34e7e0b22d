package reach

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"gitgm/gates/internal/code/breaks/checker"
	"gitgm/gates/internal/code/breaks/javascript/modules"
	"gitgm/gates/internal/code/language"
	"gitgm/gates/internal/code/paths"
	"gitgm/gates/internal/code/shape"
	"gitgm/gates/internal/code/source"
)

// scriptRules serve JavaScript and TypeScript.
type scriptRules struct{ *Finder }

func isComponent(file string) bool {
	_, ok := language.ComponentOf(file)
	return ok
}

// compiledExtensions are what an import writes for a file's own, where it must write one.
var compiledExtensions = map[string]string{".ts": ".js", ".tsx": ".js", ".mts": ".mjs", ".cts": ".cjs"}

// loaded leaves out the imports of types, and those that run later.
func (s scriptRules) loaded(file *checker.File) []source.Import {
	parsed := parseOnce(file)
	if parsed == nil {
		return nil
	}
	var loaded []source.Import
	isOfTypes := false
	for i, t := range parsed.Tokens {
		if t.Text == "import" || t.Text == "export" {
			isOfTypes = textAt(parsed, i+1) == "type"
		}
		if t.Kind != source.String {
			continue
		}
		isStatic := spells(parsed, i-1, "from") && !isOfTypes || spells(parsed, i-1, "import")
		if isStatic || spells(parsed, i-2, "require", "(") && !isInFunction(parsed, int(t.Line)) {
			loaded = append(loaded, source.Import{Path: source.Unquote(t.Text)})
		}
	}
	return loaded
}

func (s scriptRules) resolve(from string, imported source.Import) string {
	return modules.Resolve(s.tree, from, imported.Path).Path
}

func (s scriptRules) link(from, to string) link {
	if slices.Contains(s.importsOf(s, from).list, to) {
		return link{}
	}
	if file := s.source(to); file != nil && file.Script {
		return barred(Program, to)
	}
	if between := s.packageLink(from, to); between != (link{}) {
		return between
	}
	if bundle := s.otherBundle(from, to); bundle != "" {
		return barred(OtherBundle, bundle)
	}
	return s.cycleLink(s, from, to)
}

func (s scriptRules) spell(ours, theirs shape.Function) Route {
	route := Route{Call: theirs.Symbol()}
	if theirs.Owner != "" && (isPrivateMember(theirs) || holds(modifiersOf(theirs), "protected")) {
		route.Export = "make it public"
	}
	if ours.Path == theirs.Path {
		return route
	}
	top := topName(theirs)
	name := exportedAs(theirs)
	switch {
	case name != "":
	case isComponent(theirs.Path):
		route.Barrier = Barrier{Component, theirs.Path}
	case !holds(theirs.File.Tokens, "import", "export", "require", "exports"):
		route.Barrier = Barrier{NoModule, theirs.Path}
	default:
		name = top
		route.Export = "export it"
	}
	for _, present := range ours.File.Imports {
		if present.Member == name && name != "" && s.resolve(ours.Path, present) == theirs.Path {
			route.Call = under(present.Name, theirs)
			return route
		}
	}
	specifier, hiddenBy := s.specifier(ours, theirs.Path, name)
	if hiddenBy != "" {
		route.Export = "export it from " + hiddenBy
	}
	binding := top
	if name != defaultExport {
		binding = "{ " + name + " }"
		route.Call = under(name, theirs)
	}
	route.Import = fmt.Sprintf("import %s from '%s'", binding, specifier)
	if isCommonJS(ours) {
		route.Import = fmt.Sprintf("const %s = require('%s')", binding, specifier)
	}
	return route
}

func isCommonJS(fn shape.Function) bool {
	tokens := fn.File.Tokens
	return path.Ext(fn.Path) == ".cjs" || holds(tokens, "require", "exports") && !holds(tokens, "import", "export")
}

// specifier spells the path to a file as the caller's other imports do. A package that does not pass the name on has its entry named.
func (s scriptRules) specifier(ours shape.Function, to, name string) (specifier, hiddenBy string) {
	for _, present := range ours.File.Imports {
		if s.resolve(ours.Path, present) == to {
			return present.Path, ""
		}
	}
	target := s.asImported(ours, to)
	if aliased := s.throughAlias(ours, to, target); aliased != "" {
		return aliased, ""
	}
	if theirs := s.packageOf(to); theirs != s.packageOf(ours.Path) && theirs.Name != "" && !s.crossesByPath(ours.Path, theirs) {
		return s.throughPackage(ours.Path, to, name)
	}
	return relative(ours.Path, target), ""
}

// asImported gives a file's path the ending that the caller's imports have.
func (s scriptRules) asImported(ours shape.Function, to string) string {
	extension := path.Ext(to)
	needsExtension := s.packageOf(ours.Path).Type == "module" && path.Ext(ours.Path) == ".js" || path.Ext(ours.Path) == ".mjs"
	for _, present := range ours.File.Imports {
		found := s.resolve(ours.Path, present)
		if _, isCode := language.Of(found); !isCode || !modules.IsRelative(present.Path) || isComponent(found) {
			continue
		}
		if path.Ext(present.Path) == extension {
			return to
		}
		needsExtension = strings.HasSuffix(present.Path, ".js")
	}
	isImplied := slices.Contains([]string{".js", ".jsx", ".ts", ".tsx"}, extension)
	switch {
	case isImplied && !needsExtension && paths.Stem(to) == "index" && !isIn(ours.Path, path.Dir(to)):
		return path.Dir(to)
	case isImplied && !needsExtension:
		return paths.WithoutExtension(to)
	case compiledExtensions[extension] != "":
		return paths.WithoutExtension(to) + compiledExtensions[extension]
	}
	return to
}

// throughAlias tries the aliases that the caller uses, such as "@/".
func (s scriptRules) throughAlias(ours shape.Function, to, target string) string {
	if path.Dir(ours.Path) == path.Dir(to) {
		return ""
	}
	parts := strings.Split(target, "/")
	for _, present := range ours.File.Imports {
		if modules.IsRelative(present.Path) || s.resolve(ours.Path, present) == "" {
			continue
		}
		alias, _, _ := strings.Cut(present.Path, "/")
		for i := range parts {
			candidate := alias + "/" + strings.Join(parts[i:], "/")
			if modules.Resolve(s.tree, ours.Path, candidate).Path == to {
				return candidate
			}
		}
	}
	return ""
}
