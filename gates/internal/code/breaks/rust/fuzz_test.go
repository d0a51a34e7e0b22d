package rust_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"gitgm/gates/internal/code/breaks/breakstest"
	"gitgm/gates/internal/code/breaks/checker"
	"gitgm/gates/internal/code/breaks/rust"
	"gitgm/gitops"
	"gitgm/gitops/gittest"

	"github.com/rogpeppe/go-internal/txtar"
)

// checkCrate checks a crate of two modules, and fails for a fault at a line that is not there.
func checkCrate(tb testing.TB, repo *gitops.Repo, store, user string) {
	tb.Helper()
	tree := breakstest.TreeOf(tb, repo, map[string][]byte{
		"Cargo.toml":   []byte("[package]\nname = \"shop\"\nedition = \"2021\"\n"),
		"src/lib.rs":   []byte("pub mod store;\npub mod user;\n"),
		"src/store.rs": []byte(store + "\n"),
		"src/user.rs":  []byte(user + "\n"),
	})
	for _, name := range []string{"src/store.rs", "src/user.rs"} {
		file := tree.File(name)
		rust.Checker.Declarations(file)
		lines := strings.Count(file.Text, "\n") + 1
		for _, fault := range rust.Checker.Check(tree, file, checker.Focus{Whole: true}) {
			if fault.Line < 1 || fault.Line > lines {
				tb.Errorf("%s has no line %d, for %+v", name, fault.Line, fault)
			}
		}
	}
}

func nested(before, inner, after string) string {
	return strings.Repeat(before, 400) + inner + strings.Repeat(after, 400)
}

// knots are texts that refer to themselves, nest deeply, or stop short.
var knots = []string{
	"pub use crate::store::*; pub use crate::user::*; pub use a as b; pub use b as a; fn f() { a(); b::c(); d }",
	"type A = (B, B, B); type B = (A, A, A); fn f(a: A) -> B { a.0.1.x() }",
	"struct A; impl std::ops::Deref for A { type Target = Box<A>; } fn f(a: &A) -> &u8 { a.x(); a.y; a }",
	"trait A: B { fn f(&self) { self.g() } } trait B: A {} impl<T: A> B for T {}",
	"#[path = \"user.rs\"] mod again; #[path = \"../../../x.rs\"] mod far; use again::again::again::*; fn f() { g() }",
	"fn f() {" + nested("(", "", ")") + "}",
	"fn f() {" + nested("|| -", "1", "") + "}",
	"fn f() {" + nested("fn g() {", "", "}") + "}",
	"fn f() { let " + nested("(", "a", ",)") + " = b; }",
	"type A = " + nested("Vec<&", "u8", ">") + ";",
	nested("mod a { use super::*; ", "fn f() { g() }", "}"),
	"use " + nested("a::{", "b", "}") + ";",
	"fn f() { format!(\"{\", ); a.; S { ..", "impl", "impl X for", "use", "use ::*;", "use {self};", "fn f(self", "fn f(&) {}",
	"enum E { A = }", "const", "macro_rules!", "cfg_if! { if }", "#[", "#[derive(,)] struct", "extern crate", "fn f() { <>:: }",
	"fn f(a: u8) { f(&b.c()) }",
	"fn f() { match a { } ( ) [ ] }", "trait T; impl T for u8; mod m = 1; enum E; fn g() = 1; struct S = 2;",
}

func FuzzCheck(f *testing.F) {
	for _, text := range knots {
		f.Add(text, text)
	}
	archives, err := filepath.Glob("testdata/*.txtar")
	if err != nil {
		f.Fatal(err)
	}
	for _, name := range archives {
		archive, err := txtar.ParseFile(name)
		if err != nil {
			f.Fatal(err)
		}
		for i, file := range archive.Files {
			if strings.HasSuffix(file.Name, "/theirs/src/user.rs") {
				f.Add(string(archive.Files[i-1].Data), string(file.Data))
			}
		}
	}
	repo := gittest.New(f).Open()
	f.Fuzz(func(t *testing.T, store, user string) { checkCrate(t, repo, store, user) })
}

// BenchmarkRepeated checks files that say one thing 5,000 times. None should take much longer than the others.
func BenchmarkRepeated(b *testing.B) {
	repo := gittest.New(b).Open()
	for name, parts := range map[string][3]string{
		"locals":   {"fn f() { let a = 1;", "let a = (a, a, n#);", "}"},
		"imports":  {"", "use crate::store::n#;", ""},
		"same":     {"", "use crate::store::a; fn f() { a(#) }", ""},
		"globs":    {"", "use n#::*; fn f#() { g#() }", ""},
		"impls":    {"struct S;", "impl S { fn m#(&self) { self.m#(); self.x#() } }", ""},
		"types":    {"", "struct S#; impl S# { fn m(&self) { self.m(); self.x } }", ""},
		"macros":   {"struct S;", "m#!(S); fn f#(s: S) { g#(); s.x() }", ""},
		"arms":     {"enum E { A(u8) } fn f(e: E) { match e {", "E::A(#) => {}", "} }"},
		"branches": {"fn f() -> u8 { if a { 0 }", "else if b { # }", "else { 1 } }"},
		"chain":    {"struct S; impl S { fn m(self) -> S { self", ".m()", "} }"},
		"modules":  {"", "pub mod m# { pub use super::*; fn f() { g() } } pub use m#::*;", ""},
	} {
		var text strings.Builder
		for i := range 5000 {
			fmt.Fprintln(&text, strings.ReplaceAll(parts[1], "#", fmt.Sprint(i)))
		}
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				checkCrate(b, repo, "pub fn a() {}", parts[0]+text.String()+parts[2])
			}
		})
	}
}
