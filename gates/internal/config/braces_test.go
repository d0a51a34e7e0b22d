package config

import (
	"slices"
	"strings"
	"testing"

	"github.com/bmatcuk/doublestar/v4"
)

func TestBracesAreSpelledOut(t *testing.T) {
	for pattern, want := range map[string][]string{
		"*.{ts,js{,x}}": {"*.ts", "*.js", "*.jsx"},
		"{a,b}/{c,d}":   {"a/c", "a/d", "b/c", "b/d"},
		`\{a,b\}[{]`:    {`\{a,b\}[{]`},
	} {
		if got := choicesOf(pattern); !slices.Equal(got, want) {
			t.Errorf("%s: got %q, want %q", pattern, got, want)
		}
	}
}

func TestBracesBetweenStarsDoNotStallAMatch(t *testing.T) {
	globs := Globs{strings.Repeat("*{a}", 30) + "b"}
	name := strings.Repeat("a", 100)
	if globs.Match(name) || !globs.Match(name+"b") {
		t.Error("only the name that ends in b should match")
	}
}

func FuzzBraces(f *testing.F) {
	f.Add(`a{b,{c,\,}}[{]`)
	f.Fuzz(func(t *testing.T, pattern string) {
		if len(pattern) > maxPattern || !doublestar.ValidatePattern(pattern) {
			return
		}
		choices := choicesOf(pattern)
		if len(choices) == 0 || len(choices) > maxChoices+1 || slices.ContainsFunc(choices, func(choice string) bool { return firstBraces(choice) != nil }) {
			t.Errorf("%q became %q", pattern, choices)
		}
	})
}
