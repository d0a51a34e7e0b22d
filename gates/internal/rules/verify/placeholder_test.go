package verify

import (
	"flag"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"gitgm/gates/internal/code/source"
)

// In the cases, the stubs are exactly the functions with "lazy" in their names.
func TestPlaceholder(t *testing.T) {
	cases, err := txtar.ParseFile("testdata/stubs.txtar")
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range cases.Files {
		file := source.Parse(c.Name, c.Data)
		found := 0
		for i := range file.Functions {
			fn := &file.Functions[i]
			want := strings.Contains(strings.ToLower(fn.Name), "lazy")
			if how := placeholder(c.Name, file, fn, nil); (how != "") != want {
				t.Errorf("%s:%d: %s: got %q, want a stub: %v", c.Name, fn.Line, fn.Symbol(), how, want)
			}
			if want {
				found++
			}
		}
		if want := strings.Count(strings.ToLower(string(c.Data)), "lazy"); found != want {
			t.Errorf("%s: read %d of its %d stubs", c.Name, found, want)
		}
	}
}

var tree = flag.String("tree", "", "list the stubs in the files under this folder")

// TestStubsInTree shows what the rule says of finished code.
func TestStubsInTree(t *testing.T) {
	if *tree == "" {
		t.Skip("needs -tree")
	}
	functions := 0
	flagged := 0
	err := fs.WalkDir(os.DirFS(*tree), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() || !source.MayHoldCode(name) || source.IsTest(name) || strings.Contains("/"+name, "/vendor/") {
			return err
		}
		content, err := os.ReadFile(filepath.Join(*tree, name))
		if file := source.Parse(name, content); file != nil && !source.IsGenerated(name, content) {
			for i, fn := range file.Functions {
				functions++
				if how := placeholder(name, file, &file.Functions[i], nil); how != "" {
					flagged++
					t.Logf("%s:%d: %s %s", name, fn.Line, fn.Symbol(), how)
				}
			}
		}
		return err
	})
	if err != nil || functions == 0 {
		t.Fatalf("read %d functions: %v", functions, err)
	}
	t.Logf("%d of %d functions", flagged, functions)
}
