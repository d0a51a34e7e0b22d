// Package javascript checks TypeScript and JavaScript, with JSX, for what a clean merge can break.
//
// Package syntax parses a file, package modules finds what it imports, and package types follows names and gives
// light types. The checks here walk the statements in focus, and speak only where all of a name's meaning is seen.
//
// It does not see: the types of libraries, but for strings, collections, promises and a few of Node's, React's and zod's; conditional
// types and inferred type parameters; null and undefined; the scripts in Vue, Svelte and Astro files; Flow; and JSDoc.
package javascript

import (
	"path"
	"slices"
	"strings"

	"gitgm/gates/internal/code/breaks/checker"
	"gitgm/gates/internal/code/breaks/javascript/modules"
	"gitgm/gates/internal/code/breaks/javascript/syntax"
	"gitgm/gates/internal/code/breaks/javascript/types"
)

// Checker reads the code, and the manifests that decide what it can import.
var Checker = &checker.Checker{
	Name: "javascript", Version: 8,
	Reads:        reads,
	Assets:       func(name string) bool { return slices.Contains(assetExtensions, path.Ext(name)) },
	Declarations: declarations,
	Check:        check,
}

var assetExtensions = []string{
	".css", ".scss", ".sass", ".less", ".json", ".vue", ".svelte", ".svg", ".png", ".jpg", ".jpeg", ".gif", ".webp", ".wasm", ".graphql",
}

func reads(name string) bool {
	isFetched := strings.Contains("/"+name, "/node_modules/") || strings.HasSuffix(name, ".min.js")
	return !isFetched && (syntax.IsCode(name) || modules.IsManifest(name))
}

// fileCheck is the work on one file.
type fileCheck struct {
	tree     *checker.Tree
	file     *syntax.File
	resolver *types.Resolver
	compiler modules.Compiler
	focus    checker.Focus
	// focusedNames bring the statements that use them into focus.
	focusedNames map[string]bool
	// excused are the lines on which the compiler is told to overlook errors.
	excused  map[int]bool
	faults   []checker.Fault
	reported map[faultKey]bool
}

type faultKey struct {
	kind   checker.FaultKind
	symbol string
	line   int
}

func check(tree *checker.Tree, file *checker.File, focus checker.Focus) []checker.Fault {
	parsed := syntax.Of(file)
	if parsed == nil {
		return nil
	}
	c := &fileCheck{
		tree: tree, file: parsed, resolver: types.For(tree, parsed), focus: focus,
		focusedNames: map[string]bool{}, excused: map[int]bool{}, reported: map[faultKey]bool{},
	}
	if parsed.IsTyped {
		c.compiler = modules.CompilerFor(tree, file.Path)
	}
	c.readDirectives()
	c.checkImports()
	c.checkCycles()
	c.checkRequireCycles()
	parsed.Root.Walk(c.visit)
	return c.faults
}

func (c *fileCheck) readDirectives() {
	for _, comment := range c.file.Source.Comments {
		switch {
		case !strings.Contains(comment.Text, "@ts-"):
		case strings.Contains(comment.Text, "@ts-nocheck"):
			c.compiler = modules.Compiler{}
		default:
			c.excused[int(comment.EndLine)+1] = true
		}
	}
}

func (c *fileCheck) visit(n *syntax.Node) bool {
	if c.isOutOfFocus(n) {
		return false
	}
	c.focusOnUses(n)
	if n.Scope != nil {
		c.checkScope(n)
	}
	switch n.Kind {
	case syntax.Name:
		c.checkBound(n)
		c.checkValue(n)
	case syntax.Assign:
		c.checkAssigned(n.Left)
	case syntax.Unary:
		c.checkAwait(n)
	case syntax.Index:
		c.checkIndex(n)
	case syntax.TypeName:
		c.checkTypeName(n)
	case syntax.IndexedType:
		c.checkKeys(n.Left, n.Right)
	case syntax.Member:
		c.checkMember(n)
	case syntax.ObjectPattern:
		c.checkPattern(n)
	case syntax.Declarator:
		c.checkIterated(n)
	case syntax.ImportCall:
		c.checkPath(n, n.Name)
	case syntax.Call, syntax.New:
		c.checkCalledPath(n)
		c.checkSpy(n)
		c.checkCall(n)
		c.checkAssertion(n)
	case syntax.Binary:
		c.checkComparison(n)
		c.checkOperands(n)
	case syntax.Object, syntax.Element:
		c.checkDoubledMembers(n)
		c.checkLiteral(n)
	case syntax.Array:
		c.checkDoubledEntries(n)
	case syntax.Union:
		c.checkDoubledArms(n)
	case syntax.Class:
		c.checkDoubledMembers(n)
		c.checkClass(n)
	case syntax.Interface, syntax.ObjectType:
		c.checkDoubledMembers(n)
	case syntax.Switch:
		c.checkDoubledCases(n)
		c.checkSwitch(n)
	}
	c.checkFit(n)
	return true
}

func (c *fileCheck) report(at *syntax.Node, fault checker.Fault) {
	fault.Line = at.Line()
	if at.Is(syntax.Member) {
		fault.Line = at.EndLine()
	}
	key := faultKey{fault.Kind, fault.Symbol, fault.Line}
	if !c.excused[fault.Line] && !c.reported[key] {
		c.reported[key] = true
		c.faults = append(c.faults, fault)
	}
}
