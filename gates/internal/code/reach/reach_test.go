package reach

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"gitgm/gates/internal/code/breaks/breakstest"
	"gitgm/gates/internal/code/paths"
	"gitgm/gates/internal/code/shape"
	"gitgm/gates/internal/code/source"
	"gitgm/gitops/gittest"
)

// TestRoutes reads each archive as a tree. A line of its comment is "FILE:CALLER FILE:CALLEE => ANSWER", as describe writes it.
func TestRoutes(t *testing.T) {
	repo := gittest.New(t).Open()
	archives, err := filepath.Glob("testdata/*.txtar")
	if err != nil {
		t.Fatal(err)
	}
	for _, name := range archives {
		t.Run(paths.Stem(filepath.Base(name)), func(t *testing.T) {
			archive, err := txtar.ParseFile(name)
			if err != nil {
				t.Fatal(err)
			}
			texts := map[string][]byte{}
			for _, file := range archive.Files {
				texts[file.Name] = file.Data
			}
			finder := New(breakstest.TreeOf(t, repo, texts))
			for line := range strings.Lines(string(archive.Comment)) {
				question, want, isCase := strings.Cut(strings.TrimSpace(line), " => ")
				if !isCase {
					continue
				}
				places := strings.Fields(question)
				got := describe(finder, functionAt(t, finder, places[0]), functionAt(t, finder, places[1]))
				if got != want {
					t.Errorf("%s\n got: %s\nwant: %s", question, got, want)
				}
			}
		})
	}
}

// A walk that the budget cuts short must not pass for one that found no cycle.
func TestLongChainOfImports(t *testing.T) {
	texts := map[string][]byte{"go.mod": []byte("module m\n")}
	last := maxClosure + 5
	for i := range last + 1 {
		texts[fmt.Sprintf("p%d/p.go", i)] = fmt.Appendf(nil, "package p\nimport _ \"m/p%d\"\nfunc F() {}\n", i+1)
	}
	finder := New(breakstest.TreeOf(t, gittest.New(t).Open(), texts))
	route := finder.Route(functionAt(t, finder, fmt.Sprintf("p%d/p.go:F", last)), functionAt(t, finder, "p0/p.go:F"))
	if !route.MayCycle {
		t.Errorf("got %+v, want MayCycle", route)
	}
}

func functionAt(t *testing.T, f *Finder, place string) shape.Function {
	t.Helper()
	name, symbol, _ := strings.Cut(place, ":")
	file := f.source(name)
	if file == nil {
		t.Fatalf("cannot parse %s", name)
	}
	i := slices.IndexFunc(file.Functions, func(fn source.Function) bool { return fn.Symbol() == symbol })
	if i < 0 {
		t.Fatalf("no function at %s", place)
	}
	return shape.Function{Path: name, File: file, Function: &file.Functions[i]}
}

var homeWords = map[HomeKind]string{
	NewProject: "new project", NewUnit: "new", Importable: "importable", Imported: "imported", Here: "here", BaseClass: "base",
}

func describe(f *Finder, ours, theirs shape.Function) string {
	route := f.Route(ours, theirs)
	parts := []string{route.Export, strings.TrimSpace(route.Dependency.Name + " " + route.Dependency.Manifest), route.Import, route.Call}
	if route.Way >= Detach {
		home := f.Home(ours, theirs)
		parts = []string{route.Barrier.String(), homeWords[home.Kind] + " " + home.Path}
	}
	if route.Way == Detach {
		parts[0] = "method"
	}
	if route.Inherited {
		parts = append(parts, "inherited")
	}
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), " | ")
}
