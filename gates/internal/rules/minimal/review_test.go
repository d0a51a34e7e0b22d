package minimal

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"gitgm/gates/internal/code/manifest"
	"gitgm/gates/internal/code/source"
	"gitgm/gates/internal/gate"
)

func eachSample(t *testing.T, visit func(name string, file *source.File)) {
	t.Helper()
	paths, _ := filepath.Glob("testdata/*.txt")
	if len(paths) == 0 {
		t.Fatal("no samples")
	}
	for _, path := range paths {
		content, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		visit(path, source.Parse(strings.TrimSuffix(path, ".txt"), content))
	}
}

func newest() manifest.Project {
	return manifest.Project{Version: manifest.Version{3000}, Dependencies: map[string]bool{"lodash": true, "tenacity": true}}
}

func allOn(...*gate.Rule) bool { return true }

// A function's doc says what it must draw, as "rule: part of the message". With no such doc it must draw nothing.
func TestSamples(t *testing.T) {
	eachSample(t, func(name string, file *source.File) {
		for i := range file.Functions {
			f := newFunction(&file.Functions[i], file, newest)
			got := f.review(allOn)
			rule, part, wanted := strings.Cut(f.Doc, ": ")
			if !wanted && len(got) == 0 || wanted && len(got) == 1 && got[0].rule.ID == "minimal/"+rule && strings.Contains(got[0].message, part) {
				continue
			}
			t.Errorf("%s:%d: %s: want %q, got %+v", name, f.Line, f.Name, f.Doc, got)
		}
	})
}

func TestComplexity(t *testing.T) {
	for code, want := range map[string]int{
		"a.go func f() { if a && b && c || d {\n} else if e {\n} else {\ng()\n}\n}":                      5,
		"a.go func f() {\nout:\nfor {\nfor range []int{1} {\nif x {\ncontinue out\n}\n}\n}\n}":           7,
		"a.go func f() {\nswitch x {\ncase 1:\nif y {\n}\ndefault:\n}\ngo func() {\nif z {\n}\n}()\n}":   5,
		"a.ts function f(a?: number) { try { do x(); while (a) } catch { return a ? 1 : 2 } }":           4,
		"a.py def f():\n for a in b:\n  if a:\n   pass\n  elif c:\n   x = 1 if d else 2\n else:\n  pass": 8,
	} {
		name, content, _ := strings.Cut(code, " ")
		file := source.Parse(name, []byte(content))
		if got := newFunction(&file.Functions[0], file, newest).complexity().score; got != want {
			t.Errorf("%q: got %d, want %d", code, got, want)
		}
	}
}

func TestCatalogsAreWellFormed(t *testing.T) {
	for language, dialect := range dialects {
		load := dialect.catalog
		for _, r := range append(load().Functions, load().Pipelines...) {
			if len(r.Shapes) == 0 && (len(r.Names) == 0 || len(r.Needs) == 0) {
				t.Errorf("%s: %s has no way to match", language, r.Use)
			}
			for _, pattern := range r.shapes.patterns() {
				depth := 0
				for _, text := range pattern {
					depth += source.Nesting(text)
				}
				if depth != 0 {
					t.Errorf("%s: %s: unbalanced shape %v", language, r.Use, pattern)
				}
			}
		}
	}
}

func FuzzReview(f *testing.F) {
	f.Add("function f(a) { const r = []; for (const x of a) if (x) r.push(x) }")
	f.Add("func f(a int) { if a == 1 { return g(a) } else {} }")
	f.Add("def f(*a):\n if a == 1: return\n else:")
	f.Fuzz(func(_ *testing.T, content string) { reviewAll(content) })
}

func reviewAll(content string) {
	for _, name := range []string{"a.go", "a.ts", "a.py"} {
		file := source.Parse(name, []byte(content))
		if file == nil {
			return
		}
		change := gate.SourceChange{After: file}
		for i := range file.Functions {
			change.Added = append(change.Added, &file.Functions[i])
		}
		reviewChange(change, newest, allOn, nil)
	}
}

// An agent's edit may stop anywhere, and must not make the gate fail.
func TestHalfWrittenSamples(t *testing.T) {
	eachSample(t, func(_ string, file *source.File) {
		for _, fn := range file.Functions {
			var text strings.Builder
			for i := fn.Start; i < fn.BodyRange().To; i++ {
				if token := file.Tokens[i]; file.StartsLine(i) {
					text.WriteString("\n" + strings.Repeat(" ", int(token.Column)))
				}
				text.WriteString(file.Tokens[i].Text + " ")
				reviewAll(text.String())
			}
		}
	})
}

func BenchmarkReview(b *testing.B) {
	content, err := os.ReadFile("testdata/sample.ts.txt")
	if err != nil {
		b.Fatal(err)
	}
	for b.Loop() {
		reviewAll(string(content))
	}
}
