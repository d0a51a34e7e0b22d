package glob

import (
	"math/rand"
	"strings"
	"testing"

	"github.com/bmatcuk/doublestar/v4"
)

func compile(t testing.TB, text string) *Pattern {
	t.Helper()
	p, err := Compile(text)
	if err != nil {
		t.Fatalf("Compile(%q): %v", text, err)
	}
	return &p
}

func TestIntersect(t *testing.T) {
	for _, c := range []struct{ a, b, want string }{
		{"api/**/*.go", "**/user_*", "api/user_.go"},
		{"web/*.{ts,tsx}", "web/app.*x", "web/app.tsx"},
		{"web/*.ts", "web/*.go", ""},
		{"api/", "api/a/b.go", "api/a/b.go"},
		{"api", "api/a.go", "api/a.go"},
		{"api", "api2/a.go", ""},
		{"Makefile", "**/*.go", ""},
		{"app/[id]/page.tsx", "app/i/page.tsx", ""},
		{"app/[id]/*.tsx", "app/*/page.tsx", "app/[id]/page.tsx"},
		{"app/[id]*", "app/i*", ""},
		{"é?", "?ü", "éü"},
	} {
		for _, pair := range [][2]string{{c.a, c.b}, {c.b, c.a}} {
			got, ok := Intersect(compile(t, pair[0]), compile(t, pair[1]))
			if ok != (c.want != "") || ok && got != c.want {
				t.Errorf("Intersect(%q) = %q, %v; want %q", pair, got, ok, c.want)
			}
		}
	}
}

func TestCompileRefuses(t *testing.T) {
	for _, text := range []string{"a/{b", "a}", strings.Repeat("{a,b}", 9), strings.Repeat("a", MaxLength+1)} {
		if _, err := Compile(text); err == nil {
			t.Errorf("Compile(%.20q) succeeded", text)
		}
	}
}

func randomGlob(r *rand.Rand) string {
	pieces := []string{"a", "b", "a", "b", "*", "?", "{a,b}", "{ab,b}"}
	for {
		segments := make([]string, 1+r.Intn(3))
		for i := range segments {
			for range 1 + r.Intn(2) {
				segments[i] += pieces[r.Intn(len(pieces))]
			}
			if r.Intn(5) == 0 {
				segments[i] = "**"
			}
		}
		// doublestar lets a final /** match nothing only after some endings.
		if text := strings.Join(segments, "/"); strings.ContainsAny(text, "*?{") && !strings.Contains(text, "*/**") {
			return text
		}
	}
}

// A yes must come with a path that doublestar matches to both patterns, and a no
// must hold for every short path.
func TestIntersectAgreesWithDoublestar(t *testing.T) {
	names := []string{"a", "b", "aa", "ab", "ba", "bb", "aab", "abb", "bab"}
	paths := append([]string{}, names...)
	for i := 0; strings.Count(paths[i], "/") < 2; i++ {
		for _, name := range names {
			paths = append(paths, paths[i]+"/"+name)
		}
	}
	r := rand.New(rand.NewSource(1))
	patterns := make([]*Pattern, 300)
	matches := make([][]bool, len(patterns))
	for i := range patterns {
		patterns[i] = compile(t, randomGlob(r))
		for _, path := range paths {
			want := doublestar.MatchUnvalidated(patterns[i].Text, path)
			matches[i] = append(matches[i], want)
			if patterns[i].Match(path) != want {
				t.Fatalf("%q matches %q: doublestar says %v", patterns[i].Text, path, want)
			}
		}
	}
	for i, a := range patterns {
		for j, b := range patterns {
			example, ok := Intersect(a, b)
			if ok && (!doublestar.MatchUnvalidated(a.Text, example) || !doublestar.MatchUnvalidated(b.Text, example)) {
				t.Fatalf("%q does not match both %q and %q", example, a.Text, b.Text)
			}
			for k := 0; k < len(paths) && !ok; k++ {
				if matches[i][k] && matches[j][k] {
					t.Fatalf("%q and %q were called disjoint, but both match %q", a.Text, b.Text, paths[k])
				}
			}
		}
	}
}

func FuzzIntersect(f *testing.F) {
	f.Add("a/**/*.{go,ts}", "**/[x]?*")
	f.Fuzz(func(t *testing.T, x, y string) {
		a, errA := Compile(x)
		b, errB := Compile(y)
		if errA != nil || errB != nil {
			return
		}
		_, forward := Intersect(&a, &b)
		if _, backward := Intersect(&b, &a); forward != backward {
			t.Errorf("the order of %q and %q changes the answer", x, y)
		}
	})
}
