// Package golang checks Go with go/parser and go/types. It runs nothing, and reads only the tree.
//
// A whole package is too slow to check, so it checks a slice: the declarations in focus with their bodies, and
// without bodies those that they lead to by name, in this package and in the project's others. A cached index
// tells which file declares what. Whatever is cut off has no type, and nothing is said of what has no type.
//
// It does not see into the standard library, other modules or C: a value of such a type fits everywhere
// (but for a few, such as time.Time, against basic types), and a type that embeds one may have any exported member.
// A name counts as declared if any platform has it.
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

const version = 4

// Checker reads Go source and go.mod.
var Checker = &checker.Checker{Name: "go", Version: version, Reads: reads, Declarations: declarations, Check: check, StaysNear: true}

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
	implementers := s.implementers(focus)
	focused := s.focused(focus, implementers)
	return nearestToFocus(focus, slices.Concat(
		s.packageClauseFaults(), s.importFaults(), s.cycles(), s.doubledNames(focused),
		newTyped(s, focused).faults(), s.unimplementedElsewhere(implementers),
	))
}

// nearestToFocus tells of a fault only on the lines in focus, if it shows on one of them.
func nearestToFocus(focus checker.Focus, faults []checker.Fault) []checker.Fault {
	type identity struct {
		kind   checker.FaultKind
		symbol string
	}
	isInFocus := map[identity]bool{}
	for _, fault := range faults {
		if focus.Touches(fault.Line, fault.Line) {
			isInFocus[identity{fault.Kind, fault.Symbol}] = true
		}
	}
	return slices.DeleteFunc(faults, func(fault checker.Fault) bool {
		return isInFocus[identity{fault.Kind, fault.Symbol}] && !focus.Touches(fault.Line, fault.Line)
	})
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
