package reach

import (
	"go/parser"
	"go/token"
	"go/types"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"gitgm/gates/internal/code/breaks/checker"
	"gitgm/gates/internal/code/breaks/golang"
	"gitgm/gates/internal/code/language"
	"gitgm/gates/internal/code/shape"
	"gitgm/gates/internal/code/source"
)

type goRules struct{ *Finder }

// goHead is what a file says before its declarations.
type goHead struct {
	name    string
	imports []source.Import
}

type goHeadKey struct{}

func goHeadOf(file *checker.File) goHead {
	if file == nil {
		return goHead{}
	}
	return checker.Derive(file, goHeadKey{}, func() goHead {
		parsed, _ := parser.ParseFile(token.NewFileSet(), file.Path, file.Text, parser.ImportsOnly) // with an error it gives what it read
		head := goHead{name: parsed.Name.Name}
		for _, spec := range parsed.Imports {
			head.imports = append(head.imports, source.Import{Path: source.Unquote(spec.Path.Value)})
		}
		return head
	})
}

// loaded leaves out a generator or an external test, which shares a package's folder and is no part of it.
func (g goRules) loaded(file *checker.File) []source.Import {
	head := goHeadOf(file)
	isIgnored := strings.Contains(file.Text, "//go:build ignore")
	if isIgnored || strings.HasSuffix(head.name, "_test") {
		return nil
	}
	return head.imports
}

func isGoTest(name string) bool { return strings.HasSuffix(name, "_test.go") }

// goFiles lists the files of a package, less its tests.
func (f *Finder) goFiles(folder string) []string {
	files, _ := f.tree.List(folder)
	return slices.DeleteFunc(slices.Clone(files), func(name string) bool { return path.Ext(name) != ".go" || isGoTest(name) })
}

func (g goRules) link(from, to string) link {
	ours := path.Dir(from)
	theirs := path.Dir(to)
	ourName := goHeadOf(g.tree.File(from)).name
	theirName := goHeadOf(g.tree.File(to)).name
	isProgram := theirName == language.Go.Modules.MainPackage
	switch {
	case ours == theirs && (ourName == theirName || !isProgram):
		return link{}
	case ours == theirs:
		return barred(Program, to)
	case isProgram:
		return barred(Program, theirs)
	case !g.seesInternal(ours, theirs):
		return barred(Internal, theirs)
	}
	between := g.moduleLink(g.moduleOf(ours), g.moduleOf(theirs))
	if between != (link{}) || ourName == language.Go.Modules.MainPackage {
		return between
	}
	if slices.Contains(g.importsOf(g, from).list, theirs) {
		return link{}
	}
	return g.cycleLink(g, ours, theirs, g.importsOfTests(theirs)...)
}

// importsOfTests matters since a package's own tests no longer build once they lead back to it.
func (g goRules) importsOfTests(folder string) []string {
	var imported []string
	files, _ := g.tree.List(folder)
	for _, name := range files {
		if isGoTest(name) {
			imported = append(imported, g.importsOf(g, name).list...)
		}
	}
	slices.Sort(imported)
	return slices.Compact(imported)
}

func (g goRules) seesInternal(ours, theirs string) bool {
	imported := "/" + g.importPath(theirs) + "/"
	at := strings.LastIndex(imported, "/internal/")
	return at < 0 || strings.HasPrefix("/"+g.importPath(ours)+"/", imported[:at+1])
}

func (g goRules) spell(ours, theirs shape.Function) Route {
	route := Route{Call: theirs.Name, Barrier: g.constraintOn(ours, theirs)}
	folder := path.Dir(theirs.Path)
	if folder == path.Dir(ours.Path) {
		return route
	}
	if name := g.typeOfBoth(ours, theirs); name != "" {
		route.Barrier = Barrier{OwnType, name}
	}
	if !theirs.Exported {
		route.Export, route.Call = g.export(theirs)
	}
	imported := g.importPath(folder)
	qualifier := theirs.File.Package
	route.Import = "import " + strconv.Quote(imported)
	for _, present := range ours.File.Imports {
		switch {
		case present.Path == imported && present.Name != "_":
			if present.Name != path.Base(imported) {
				qualifier = present.Name
			}
			route.Import = ""
			route.Call = qualified(qualifier, route.Call)
			return route
		case present.Name == theirs.File.Package:
			qualifier = strings.ToLower(strings.Map(onlyLetters, path.Base(path.Dir(imported)))) + theirs.File.Package
			route.Import = "import " + qualifier + " " + strconv.Quote(imported)
		}
	}
	if g.moduleOf(folder).name == "" {
		route.Import = "" // without a go.mod its path is not known
	}
	route.Call = qualified(qualifier, route.Call)
	return route
}

// qualified leaves a name alone that a dot import brings in, or that is still to be chosen.
func qualified(qualifier, name string) string {
	if qualifier == "." || name == "" {
		return name
	}
	return qualifier + "." + name
}

func onlyLetters(r rune) rune {
	if unicode.IsLetter(r) {
		return r
	}
	return -1
}

// constraintOn finds a function that some builds of the caller lack. One with a version in another file is taken to be in all.
func (g goRules) constraintOn(ours, theirs shape.Function) Barrier {
	ourFile := g.tree.File(ours.Path)
	theirFile := g.tree.File(theirs.Path)
	if ourFile == nil || theirFile == nil {
		return Barrier{}
	}
	further := golang.FurtherConstraint(g.tree, ourFile, theirFile)
	if further == "" || len(g.filesWith(path.Dir(theirs.Path), "\nfunc "+theirs.Name+"(")) > 1 {
		return Barrier{}
	}
	if strings.Count(further, "(") == 1 && strings.HasSuffix(further, ")") {
		further = strings.Trim(further, "()")
	}
	return Barrier{Constraint, further}
}

// typeOfBoth finds a name that both signatures have, and that each package declares for itself.
func (g goRules) typeOfBoth(ours, theirs shape.Function) string {
	theirTypes := localTypes(theirs)
	for _, name := range localTypes(ours) {
		if !slices.Contains(theirTypes, name) {
			continue
		}
		if !g.hasAlias(path.Dir(ours.Path), name) && !g.hasAlias(path.Dir(theirs.Path), name) {
			return name
		}
	}
	return ""
}

type aliasesKey string

// aliasPattern finds "type A = b.A", also in a group.
var aliasPattern = regexp.MustCompile(`^(?:type |\t)(\w+) += \w+\.(\w+)\s*(?://.*)?$`)

// hasAlias reports whether a package's type of some name is that of another package.
func (g goRules) hasAlias(folder, name string) bool {
	aliases := checker.Remember(g.tree, aliasesKey(folder), func() []string {
		var names []string
		for _, file := range g.filesWith(folder, "type ") {
			for line := range strings.SplitSeq(g.tree.Text(file), "\n") {
				if !strings.Contains(line, " = ") {
					continue
				}
				if found := aliasPattern.FindStringSubmatch(line); found != nil && found[1] == found[2] {
					names = append(names, found[1])
				}
			}
		}
		return names
	})
	return slices.Contains(aliases, name)
}

// localTypes lists the types of a signature that have no package before them, less the language's own and type parameters.
func localTypes(fn shape.Function) []string {
	written := slices.Clone(fn.Results)
	for _, param := range fn.Params {
		written = append(written, param.Type)
	}
	var names []string
	afterName := fn.Start + len(modifiersOf(fn)) + 1
	var typeParameters []source.Token
	if textAt(fn.File, afterName) == "[" {
		typeParameters = fn.File.Tokens[afterName:fn.File.After(afterName)]
	}
	for _, text := range written {
		if strings.ContainsAny(text, "({") {
			continue // the names in a func or a struct are not all types
		}
		for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return strings.ContainsRune("*[], <-", r) }) {
			word = strings.TrimPrefix(word, "...")
			if token.IsIdentifier(word) && types.Universe.Lookup(word) == nil && !holds(typeParameters, word) {
				names = append(names, word)
			}
		}
	}
	return names
}

type filesWithKey struct{ folder, text string }

func (g goRules) filesWith(folder, text string) []string {
	return checker.Remember(g.tree, filesWithKey{folder, text}, func() []string {
		return slices.DeleteFunc(g.goFiles(folder), func(name string) bool {
			file := g.afford(name)
			return file == nil || !strings.Contains(file.Text, text)
		})
	})
}
