package python

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"gitgm/gates/internal/code/breaks/checker"
	"gitgm/gates/internal/code/source"
	"gitgm/gitops"
	"gitgm/gitops/gittest"

	"github.com/rogpeppe/go-internal/txtar"
)

// treeOf makes a tree of some files, each of which counts as changed with every word.
func treeOf(tb testing.TB, repo *gitops.Repo, texts map[string][]byte) *checker.Tree {
	tb.Helper()
	changes, err := repo.FilesAt("").Propose(texts)
	if err != nil {
		tb.Fatal(err)
	}
	var paths []string
	for _, change := range changes {
		paths = append(paths, change.Path)
	}
	library := &checker.Library{Repo: repo}
	library.Parse = func(path string, _ gitops.Blob) (*source.File, error) { return source.Parse(path, texts[path]), nil }
	return checker.NewTree(library, repo.FilesOf((&gitops.Lane{}).With(changes)), func(string) []string { return paths })
}

// knots are texts that refer to themselves, nest deeply, or stop short.
var knots = []string{
	"from shop import *\nfrom test_use import *\nfrom test_use import a as b, b as a\na.x, b(), c",
	"class A(B): x = A.x\nclass B(A): pass\nA().y, B.x.y",
	"a = b\nb = a | a\ndef f(x: a) -> 'a': return f(x)\nf(1).y",
	"from ..... import a\nfrom . import *\nimport shop.shop.shop",
	"def f(a, /, *, b=~1): return f'{a!r:{b}} {' f'\\N{DASH}'\nx = 1. if .5 else y[::2, 1:]",
	strings.Repeat("(", 500) + strings.Repeat(")", 500),
	"x" + strings.Repeat(".y()", 500),
	"x = " + strings.Repeat("lambda: -", 500),
	"class A:\n    def f(self,\n", "@", "raise from x", "match x:", "def f[", "with a as", "x: ", "assert", "assert ()", "if:\n  a", "for in x: a",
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
			if i > 0 && strings.Contains(file.Name, "/theirs/") {
				f.Add(string(archive.Files[i-1].Data), string(file.Data))
			}
		}
	}
	repo := gittest.New(f).Open()
	f.Fuzz(func(t *testing.T, used, user string) {
		tree := treeOf(t, repo, map[string][]byte{"shop.py": []byte(used + "\n"), "test_use.py": []byte(user + "\n")})
		for _, name := range []string{"shop.py", "test_use.py"} {
			file := tree.File(name)
			declarations(file)
			for _, fault := range check(tree, file, checker.Focus{Whole: true}) {
				if fault.Line < 1 || fault.Line > strings.Count(file.Text, "\n")+1 {
					t.Errorf("%s has no line %d, for %+v", name, fault.Line, fault)
				}
			}
		}
	})
}

// BenchmarkRepeated checks files that say one thing 10,000 times. None should take much longer than the others.
func BenchmarkRepeated(b *testing.B) {
	repo := gittest.New(b).Open()
	for name, parts := range map[string][2]string{
		"updates":  {"", "x += n%d\n"},
		"stars":    {"", "from shop import *; n%d\n"},
		"aliases":  {"n = 1\n", "n = n.n%d\n"},
		"fields":   {"from dataclasses import dataclass\n@dataclass\nclass A:\n", "  n%d: int = A()\n"},
		"abstract": {"import abc\nclass A(abc.ABC):\n", "  def n%d(self): A().x\n"},
		"classes":  {"class A: pass\n", "class B%d(A):\n  def f(self): A.x, self.y\n"},
		"handlers": {"try: pass\n", "except E%d: pass\n"},
		"fixtures": {"", "def test_%d(missing): pass\n"},
		"guards":   {"class A: pass\ndef f(x):\n", "  if isinstance(x, A): f(x.n%d)\n"},
		"never":    {"def f(x):\n", "  assert_never(x%d)\n"},
	} {
		var text strings.Builder
		text.WriteString(parts[0])
		for i := range 10000 {
			fmt.Fprintf(&text, parts[1], i)
		}
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				tree := treeOf(b, repo, map[string][]byte{"shop.py": []byte("a = 1\n"), "test_use.py": []byte(text.String())})
				check(tree, tree.File("test_use.py"), checker.Focus{Whole: true})
			}
		})
	}
}
