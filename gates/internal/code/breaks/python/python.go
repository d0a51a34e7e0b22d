// Package python finds what would fail in a Python file: a name, module, attribute, key or fixture that is
// not there, a call that does not suit its signature, a class that lacks a required member, a definition
// that stands twice, and a cycle of imports that raises ImportError.
//
// Package syntax parses each version of a file once. A project then resolves names in one tree, lazily:
// a scope maps names to bindings, and a binding has a value, which is a module, a class, an instance, a
// function or unknown. The order of statements is mostly ignored, so a name that is bound twice has a value
// only if both bindings agree. Only a flow follows the order, to tell what isinstance has found out at each use.
// A review walks the code in focus and asks the project about each use.
//
// It says nothing about libraries (but for a few names such as datetime, which mean a module or its member), about a class with an unknown base, decorator or metaclass or with
// __getattr__, about a function with an unknown decorator, about a module that writes to globals() or is half
// written, or about a value that is tested in a way that it does not understand. It does not read sys.path or stubs.
package python

import (
	"path"

	"gitgm/gates/internal/code/breaks/checker"
	"gitgm/gates/internal/code/breaks/python/syntax"
)

// version is part of the caches' keys: raise it when this package would answer differently.
const version = 8

// Checker reads Python.
var Checker = &checker.Checker{
	Name:         "python",
	Version:      version,
	Reads:        func(name string) bool { return path.Ext(name) == ".py" || path.Ext(name) == ".pyw" },
	Declarations: declarations,
	Check:        check,
}

type syntaxKey struct{}

// parse returns nil for a file that cannot be read in full.
func parse(file *checker.File) *syntax.File {
	if file == nil || file.TooLarge {
		return nil
	}
	return checker.Derive(file, syntaxKey{}, func() *syntax.File { return syntax.Parse(file.Source(), file.Text) })
}

func check(tree *checker.Tree, file *checker.File, focus checker.Focus) []checker.Fault {
	p := projectOf(tree)
	m := p.moduleAt(file.Path)
	if m.syntax() == nil {
		return nil
	}
	r := &review{project: p, module: m, focus: widened(focus, m)}
	r.block(m.syntax().Body, context{scope: m.scope()})
	r.rivalImports()
	r.exports()
	r.cycle()
	return r.faults
}
