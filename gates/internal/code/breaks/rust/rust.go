// Package rust is the checker for Rust.
//
// It places a file in its crate's tree of modules, by Cargo.toml and the "mod" items, and resolves names through imports
// and globs, reading only the files that those lead to. A function's body is read once, from left to right, and each
// expression gets a light type where a signature, a field or a literal gives one. Members, counts of arguments,
// literals, matches, operands and plainly unfit types are judged by those types. So are the examples in doc comments.
//
// It expands no macro, reads no crate from outside the repository, and knows of the standard library only the outline in
// library.txt. It infers no type backwards, and checks no trait bound, lifetime or borrow. A dropped derive counts
// only where code clones, compares, prints or defaults the type itself. Where a cfg decides between two items, it judges the uses of neither.
package rust

import (
	"path"

	"gitgm/gates/internal/code/breaks/checker"
	"gitgm/gates/internal/code/manifest/cargo"
)

// Checker checks Rust files and their manifests.
var Checker = &checker.Checker{
	Name: "rust", Version: 6,
	Reads:        func(name string) bool { return isCode(name) || path.Base(name) == cargo.FileName },
	Declarations: declarations,
	Check:        check,
}

func isCode(name string) bool { return path.Ext(name) == ".rs" }

func check(tree *checker.Tree, file *checker.File, focus checker.Focus) []checker.Fault {
	p := projectOf(tree)
	if !isCode(file.Path) {
		return p.checkManifest(file)
	}
	module := p.moduleAt(file.Path)
	if module == nil {
		return nil
	}
	p.steps = 0
	r := &review{project: p, focus: focus}
	r.checkScope(module)
	r.checkExamples(file, module)
	return r.distinctFaults()
}
