// Package golang checks Go with go/parser and go/types. It runs nothing, and reads only the tree.
//
// A whole package is too slow to check, so it checks a slice: the declarations in focus with their bodies, and
// without bodies those that they lead to by name, in this package and in the project's others. A cached index
// tells which file declares what. Whatever is cut off has no type, and nothing is said of what has no type.
//
// It does not see into the standard library, other modules or C: a value of such a type fits everywhere, and
// a type that embeds one may have any exported member. A name counts as declared if any platform has it.
// Files under testdata and vendor are not judged, nor are those that are never built.
package golang

import (
	"go/ast"
	"go/parser"
	"go/token"
	"path"
	"slices"
	"strings"

	"gitgm/gates/internal/code/breaks/checker"
)

const version = 1

// Checker reads Go source and go.mod.
var Checker = &checker.Checker{Name: "go", Version: version, Reads: reads, Declarations: declarations, Check: check}

func reads(name string) bool {
	for folder := range strings.SplitSeq(path.Dir(name), "/") {
		if folder == "testdata" || folder == "vendor" {
			return false
		}
	}
	return isSource(name) || isModFile(name)
}

// isSource leaves out the files that the go command does.
func isSource(name string) bool {
	base := path.Base(name)
	return path.Ext(base) == ".go" && base[0] != '_' && base[0] != '.'
}

func isModFile(name string) bool { return path.Base(name) == "go.mod" }
func isTest(name string) bool    { return strings.HasSuffix(name, "_test.go") }

// subject is the file that is judged.
type subject struct {
	tree *checker.Tree
	*parsedFile
	positions *token.FileSet
	folder    string
	build     *build
	module    *module
	// own is the file's package, as the file sees it.
	own *packageView
	// views has the imported packages by folder, with nil for one that cannot be seen.
	views map[string]*packageView
	// importNames has the imports of the files in which a name was in doubt.
	importNames map[*parsedFile]map[string]*ast.ImportSpec
}

func check(tree *checker.Tree, file *checker.File, focus checker.Focus) []checker.Fault {
	if isModFile(file.Path) {
		return nil // it only says what the imports of other files mean
	}
	s := newSubject(tree, file)
	if s == nil {
		return nil
	}
	focused := s.focused(focus)
	return slices.Concat(s.packageClauseFaults(), s.importFaults(), s.cycles(), s.doubledNames(focused), s.typeFaults(focused))
}

// newSubject returns nil for a file that is half written or never built.
func newSubject(tree *checker.Tree, file *checker.File) *subject {
	positions := positionsOf(tree)
	syntax, err := parser.ParseFile(positions, file.Path, file.Text, parser.SkipObjectResolution)
	if err != nil {
		return nil
	}
	s := &subject{
		tree: tree, parsedFile: newParsedFile(file.Path, syntax), positions: positions, folder: path.Dir(file.Path),
		build: buildFor(tree, constraintOf(file, syntax)),
		views: map[string]*packageView{}, importNames: map[*parsedFile]map[string]*ast.ImportSpec{},
	}
	if len(s.build.settings) == 0 {
		return nil
	}
	s.module = moduleOf(tree, s.folder)
	s.own = s.newView(s.folder, syntax.Name.Name)
	return s
}

type positionsKey struct{}

func positionsOf(tree *checker.Tree) *token.FileSet {
	return checker.Remember(tree, positionsKey{}, token.NewFileSet)
}

// place pays no heed to //line directives.
func (s *subject) place(pos token.Pos) checker.Place {
	position := s.positions.PositionFor(pos, false)
	return checker.Place{Path: position.Filename, Line: position.Line}
}

func (s *subject) line(pos token.Pos) int { return s.place(pos).Line }

func (s *subject) doubled(symbol string, second, first token.Pos) checker.Fault {
	return checker.Fault{Kind: checker.Doubled, Line: s.line(second), Symbol: symbol, Twin: s.place(first)}
}

// focused picks the declarations to judge. Whether a method suits an interface shows only where its type
// is used, so a method's first line brings in the users of that type, and the callers of its constructors.
func (s *subject) focused(focus checker.Focus) []ast.Decl {
	leads := map[string]bool{}
	for _, unit := range s.units {
		function, isFunction := unit.(*ast.FuncDecl)
		if isFunction && function.Recv != nil && focus.Touches(s.line(unit.Pos()), s.line(function.Type.End())) {
			leads[receiverOf(function)] = true
		}
	}
	for _, unit := range s.units {
		function, isFunction := unit.(*ast.FuncDecl)
		if isFunction && function.Type.Results != nil && mentions(function.Type.Results, leads) {
			leads[function.Name.Name] = true
		}
	}
	return slices.DeleteFunc(slices.Clone(s.units), func(unit ast.Decl) bool {
		return !focus.Touches(s.line(unit.Pos()), s.line(unit.End())) && !mentions(unit, leads)
	})
}

// mentions reports whether code holds one of some names, other than as a method's receiver.
func mentions(code ast.Node, names map[string]bool) bool {
	if len(names) == 0 {
		return false
	}
	if function, isFunction := code.(*ast.FuncDecl); isFunction {
		return mentions(function.Type, names) || function.Body != nil && mentions(function.Body, names)
	}
	for node := range ast.Preorder(code) {
		if name, isName := node.(*ast.Ident); isName && names[name.Name] {
			return true
		}
	}
	return false
}
