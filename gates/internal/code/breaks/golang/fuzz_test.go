package golang

import (
	"go/parser"
	"go/token"
	"slices"
	"testing"

	"gitgm/gates/internal/code/breaks/checker"
	"gitgm/gitops/gittest"
)

// FuzzCheck gives any text to the checker, and holds that a file's skeleton declares the same names on the same lines.
func FuzzCheck(f *testing.F) {
	for _, seed := range []string{
		"",
		"func f( {",
		"import \"shop\"\nvar x = shop.y\nvar y = x",
		"import (\"../..\"; \"\"; . \"shop/a\"; `C`)\nvar _ = C.f(g())",
		"type A struct{ *B }\ntype B struct{ A }\nfunc f(a A) { a.X.y() }",
		"type T[P any] struct{ *T[T[P]] }\nvar _ error = T[int]{}",
		"type F func(F) F\ntype P *P\nfunc f(p P) F { return *p }",
		"type I interface{ I; m(I) }\ntype A = B\ntype B = A\nfunc (A) m() {}\nvar _ I = B{}",
		"var s = `}` + \"\\\"{\" /* {\n */ + string('{') // {\nfunc mystruct() { _ = '}' }\ntype T struct /**/ { a, b int }",
		"func () f() (a, b int) { a, b := g(); a, b := 1, 2, 3; L: for range a { goto M }; return f(a...) }",
		"const (a = iota; b; a)\nvar _ = map[int][]struct{ x, y int }{a: {{1}, {1, 2, {}}}, 0: nil}",
		"func f(x any) { switch y := x.(type) { case int, int: default: default: }; var z = <-x; x <- append() }",
	} {
		f.Add(seed)
	}
	repo := gittest.New(f).Open()
	f.Fuzz(func(t *testing.T, text string) {
		empty := repo.FilesAt("")
		changes, err := empty.Propose(map[string][]byte{"go.mod": []byte("module shop\n"), "a/go.mod": []byte(text), "b.go": []byte("package shop\n" + text)})
		if err != nil {
			t.Fatal(err)
		}
		tree := checker.NewTree(&checker.Library{Repo: repo}, empty.With(changes), func(string) []string { return []string{"b.go"} })
		moduleOf(tree, "a").find("shop")
		file := tree.File("b.go")
		declarations(file)
		check(tree, file, checker.Focus{Whole: true})

		positions := token.NewFileSet()
		syntax, err := parser.ParseFile(positions, file.Path, file.Text, parser.SkipObjectResolution)
		if err != nil {
			return
		}
		bare := skeletonOf(file)
		if bare == nil {
			t.Fatal("the file parses, and its skeleton does not")
		}
		got := placesOfNames(bare)
		want := placesOfNames(&skeleton{positions: positions, syntax: syntax})
		if !slices.Equal(got, want) {
			t.Errorf("the skeleton declares %v, want %v", got, want)
		}
	})
}

func placesOfNames(file *skeleton) (places []checker.Place) {
	for _, unit := range unitsOf(file.syntax) {
		for _, n := range namesOf(unit) {
			places = append(places, checker.Place{Path: n.symbol(), Line: file.positions.PositionFor(n.name.Pos(), false).Line})
		}
	}
	return places
}
