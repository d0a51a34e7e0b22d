package source

import (
	"flag"
	"fmt"
	"go/ast"
	goparser "go/parser"
	"go/token"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"gitgm/gates/internal/code/source/sourcetest"
)

var goTree = flag.String("tree", "go", "the folder of Go's src tree to compare with go/parser")

func goFiles(t testing.TB, folder string) map[string][]byte {
	t.Helper()
	files := map[string][]byte{}
	err := filepath.WalkDir(filepath.Join(sourcetest.GoTree(t), folder)+"/", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && filepath.Ext(path) == ".go" && !entry.IsDir() {
			files[path], err = os.ReadFile(path)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}

func TestAgreesWithGoParser(t *testing.T) {
	for path, content := range goFiles(t, *goTree) {
		set := token.NewFileSet()
		tree, err := goparser.ParseFile(set, path, content, goparser.SkipObjectResolution)
		file := Parse(path, content)
		if err != nil || file == nil || strings.Contains(path, "testdata") {
			continue
		}
		var got []string
		for _, f := range file.Functions {
			got = append(got, fmt.Sprint(f.Name, f.Owner != "", f.EndLine, len(f.Params), len(f.Results)))
		}
		for _, declaration := range tree.Decls {
			if f, ok := declaration.(*ast.FuncDecl); ok && f.Body != nil {
				want := fmt.Sprint(f.Name.Name, f.Recv != nil, set.PositionFor(f.End(), false).Line, f.Type.Params.NumFields(), f.Type.Results.NumFields())
				if !slices.Contains(got, want) {
					t.Errorf("%s: no function %s", path, want)
				}
			}
		}
	}
}

func BenchmarkParseGoTree(b *testing.B) {
	files := goFiles(b, ".")
	size := 0
	for _, content := range files {
		size += len(content)
	}
	b.SetBytes(int64(size))
	b.ReportAllocs()
	for b.Loop() {
		for path, content := range files {
			Parse(path, content)
		}
	}
}
