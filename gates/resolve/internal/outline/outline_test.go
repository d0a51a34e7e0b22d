package outline

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// addsUp fails unless each entry, at any depth, is made of its frame and its lists.
func addsUp(t *testing.T, list List, depth int) {
	t.Helper()
	for _, entry := range list.Entries {
		frame, lists := entry.Open()
		var text strings.Builder
		for i, inner := range lists {
			text.WriteString(frame[i] + inner.String())
			if depth > 0 {
				addsUp(t, inner, depth-1)
			}
		}
		text.WriteString(frame[len(lists)])
		if text.String() != entry.Text || strings.TrimSpace(entry.Gap) != "" {
			t.Fatalf("after the gap %q, the parts of\n%s\nadd up to\n%s", entry.Gap, entry.Text, &text)
		}
	}
}

func checkOutline(t *testing.T, name, text string) (isRead bool) {
	t.Helper()
	format := Of(name)
	if format == nil || strings.ContainsAny(text, "\r\x00\uFEFF") {
		return false
	}
	list, ok := format.Read(text)
	if !ok {
		return false
	}
	if list.String() != text {
		t.Fatalf("the entries add up to\n%s", list)
	}
	addsUp(t, list, 32)
	return true
}

// The samples are the manual, the schemas, and the source files that the parser is tested on.
func TestEveryByteIsKept(t *testing.T) {
	read := 0
	for _, folder := range []string{".", "../../../../docs", "../../../../schemas", "../../../internal/code/source/testdata"} {
		err := filepath.WalkDir(folder, func(path string, file fs.DirEntry, err error) error {
			if err != nil || !file.Type().IsRegular() {
				return err
			}
			content, err := os.ReadFile(path)
			t.Run(filepath.Base(path), func(t *testing.T) {
				if checkOutline(t, path, string(content)) {
					read++
				}
			})
			return err
		})
		if err != nil {
			t.Fatal(err)
		}
	}
	if read < 40 {
		t.Errorf("only %d files were read", read)
	}
}

func FuzzOutline(f *testing.F) {
	f.Add("a.py", "class A:\n    def f(a, b): # c\n        return {a: [b]}\n")
	f.Add("a.tsx", "import { a } from 'a'\nexport enum E { A = 1, }\nit('a', () => <p>{a}</p>) /* c */\n")
	f.Add("a.go", "package a\nimport (\n\t\"b\"\n)\nfunc (r *R) f() { _ = []T{{a: 1}} }\n")
	f.Add("a.rs", "use a::{b, c};\n#[derive(Ord)]\npub(crate) enum E { A }\nimpl A for B {}\n")
	f.Add("a.rb", "class A\n  def b\n  end\nend\n")
	f.Add("a.c", "#include <a.h>\nstruct s { int a; };\n")
	f.Add("a.yml", "a:\n- b: [c]\n  d: &e\n# f\n")
	f.Add("a.toml", "a = [1]\n[[b.c]]\nname = 'd'\n")
	f.Add("NEWS.md", "A\n===\n- b\n  - c\n```\n|d|\n")
	f.Add("go.mod", "require (\n\ta.io/a v1.0.0\n)\n")
	f.Fuzz(func(t *testing.T, name, text string) { checkOutline(t, name, text) })
}
