package source

import (
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"
)

// samples returns the files of testdata by name.
func samples(t testing.TB) map[string]string {
	t.Helper()
	paths, err := filepath.Glob("testdata/*.txt")
	if err != nil || len(paths) == 0 {
		t.Fatalf("no samples: %v", err)
	}
	files := map[string]string{}
	for _, path := range paths {
		content, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		name := filepath.Base(path)
		files[name[:len(name)-len(".txt")]] = string(content)
	}
	return files
}

// checkBounds calls read, not Parse, which would catch a panic.
func checkBounds(t *testing.T, name, content string) {
	t.Helper()
	IsGenerated(name, []byte(content))
	p := prepare(name, []byte(content))
	if p == nil {
		return
	}
	p.read(name)
	for _, token := range p.Tokens {
		if token.Text == "" {
			t.Fatalf("%s: empty token on line %d of %q", name, token.Line, content)
		}
	}
	p.Statements(Range{0, len(p.Tokens)})
	for _, f := range p.Functions {
		if f.Line < 1 || f.EndLine < f.Line || f.Start < 0 || f.Start > f.BodyStart || f.BodyStart+len(f.Body) > len(p.Tokens) {
			t.Fatalf("%s: %s is out of bounds in %q", name, f.Symbol(), content)
		}
	}
}

func TestEveryPrefixParses(t *testing.T) {
	for name, content := range samples(t) {
		for cut := range content {
			checkBounds(t, name, content[:cut])
		}
	}
}

func TestSplicedFilesParse(t *testing.T) {
	for name, content := range samples(t) {
		random := rand.New(rand.NewPCG(1, 2))
		for range 1000 {
			spliced := ""
			for range 1 + random.IntN(8) {
				from := random.IntN(len(content))
				spliced += content[from:min(len(content), from+random.IntN(40))]
			}
			checkBounds(t, name, spliced)
		}
	}
}

func FuzzParse(f *testing.F) {
	files := samples(f)
	for _, content := range files {
		f.Add(content)
	}
	f.Fuzz(func(t *testing.T, content string) {
		for name := range files {
			checkBounds(t, name, content)
		}
	})
}
