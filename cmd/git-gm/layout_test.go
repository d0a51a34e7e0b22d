package main

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// layers are the top folders. Each may import those after it.
var layers = []string{"cmd", "ghapp", "gates", "prd", "gitops"}

// barredImports keep data flowing down within the layers.
var barredImports = []struct {
	from string
	// to matches what no package in from may import, but for what except matches.
	to, except string
}{
	{from: "prd", to: `^gitgm/gitops`, except: `/(store|textfile|alnum|jsonc)$`},
	{from: "gates/internal/code", to: `^gitgm/gates(/internal/(gate|rules/.*))?$`},
	{from: "gates/claims", to: `^gitgm/gates(/internal/(gate|rules/.*))?$`},
	{from: "gates/plansource", to: `^gitgm/gates(/claims|/internal/(gate|rules/.*))?$`},
	{from: "cmd", to: `/flock$|/x/text/encoding`},
	{from: "gates", to: `/flock$|/x/text/encoding`},
	{from: "prd", to: `/flock$|/x/text/encoding`},
}

// productFiles parses the Go files that are no tests, by their paths from the root.
func productFiles(t *testing.T) map[string]*ast.File {
	files := map[string]*ast.File{}
	for _, layer := range layers {
		must(t, fs.WalkDir(os.DirFS(projectRoot), layer, func(name string, entry fs.DirEntry, err error) error {
			if err != nil {
				return err
			}
			if entry.Name() == "testdata" {
				return fs.SkipDir
			}
			if strings.HasSuffix(name, ".go") && !strings.HasSuffix(name, "_test.go") {
				files[name], err = parser.ParseFile(token.NewFileSet(), filepath.Join(projectRoot, name), nil, parser.SkipObjectResolution)
			}
			return err
		}))
	}
	return files
}

func layerOf(name string) int {
	top, _, _ := strings.Cut(name, "/")
	return slices.Index(layers, top)
}

func TestImportsPointOneWay(t *testing.T) {
	t.Parallel()
	for name, file := range productFiles(t) {
		for _, spec := range file.Imports {
			imported, err := strconv.Unquote(spec.Path.Value)
			must(t, err)
			own, isOwn := strings.CutPrefix(imported, "gitgm/")
			if isOwn && layerOf(own) < layerOf(name) || isBarred(name, imported) {
				t.Errorf("%s may not import %s", name, imported)
			}
		}
	}
}

func isBarred(file, imported string) bool {
	for _, bar := range barredImports {
		if !strings.HasPrefix(file, bar.from+"/") || !regexp.MustCompile(bar.to).MatchString(imported) {
			continue
		}
		if bar.except == "" || !regexp.MustCompile(bar.except).MatchString(imported) {
			return true
		}
	}
	return false
}

func TestNoTypeDoesEverything(t *testing.T) {
	t.Parallel()
	const mostMethods = 70
	methods := map[string]int{}
	for name, file := range productFiles(t) {
		for _, declaration := range file.Decls {
			if function, ok := declaration.(*ast.FuncDecl); ok && function.Recv != nil {
				receiver := strings.TrimPrefix(types.ExprString(function.Recv.List[0].Type), "*")
				methods[path.Dir(name)+"."+receiver]++
			}
		}
	}
	if methods["gitops.Repo"] == 0 {
		t.Fatal("no methods were counted")
	}
	for receiver, count := range methods {
		if count > mostMethods {
			t.Errorf("%s has %d methods: give one of its jobs a type or a package of its own", receiver, count)
		}
	}
}

func TestManualNamesPathsThatExist(t *testing.T) {
	t.Parallel()
	checked := 0
	for _, page := range manualPages(t) {
		for _, span := range captures(codeSpan, page.prose()) {
			isOfGoItself := strings.HasPrefix(span, "cmd/go/")
			if layerOf(span) < 0 || isOfGoItself || strings.ContainsAny(span, " *<") {
				continue
			}
			checked++
			if _, err := os.Stat(filepath.Join(projectRoot, span)); err != nil {
				t.Errorf("%s names %s, which does not exist", page.name, span)
			}
		}
	}
	if checked == 0 {
		t.Error("the manual names no path")
	}
}
