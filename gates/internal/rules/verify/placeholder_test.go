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
	"gitgm/gates/internal/code/source/sourcetest"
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
			if how := placeholder(c.Name, file, fn, noOthers); (how != "") != want {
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

var tree = flag.String("tree", "", "let TestStubsInTree read this folder in place of Go's src tree")

// TestStubsInTree holds the rule against released code, which has few stubs, and yet some.
func TestStubsInTree(t *testing.T) {
	// Per 10,000 functions.
	least, most := 5, 10
	folder := *tree
	if folder == "" {
		folder = sourcetest.GoTree(t)
	} else {
		least, most = 0, 20
	}
	functions := 0
	flagged := 0
	err := fs.WalkDir(os.DirFS(folder), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() {
			return err
		}
		if !source.MayHoldCode(name) || source.IsTest(name) || strings.Contains("/"+name, "/vendor/") {
			return nil
		}
		content, err := os.ReadFile(filepath.Join(folder, name))
		if err != nil || source.IsGenerated(name, content) {
			return err
		}
		file := source.Parse(name, content)
		if file == nil {
			return nil
		}
		for i, fn := range file.Functions {
			functions++
			if how := placeholder(name, file, &file.Functions[i], noOthers); how != "" {
				flagged++
				t.Logf("%s:%d: %s %s", name, fn.Line, fn.Symbol(), how)
			}
		}
		return nil
	})
	if err != nil || functions == 0 {
		t.Fatalf("read %d functions: %v", functions, err)
	}
	t.Logf("%d of %d functions", flagged, functions)
	if flagged*10_000 < least*functions || flagged*10_000 > most*functions {
		t.Errorf("want %d to %d in 10,000", least, most)
	}
}
