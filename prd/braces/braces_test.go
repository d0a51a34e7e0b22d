package braces

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/bmatcuk/doublestar/v4"
)

func TestExpand(t *testing.T) {
	for _, c := range []struct {
		pattern string
		syntax  Syntax
		want    []string
		err     error
	}{
		{"*.{ts,js{,x}}", Escapes, []string{"*.ts", "*.js", "*.jsx"}, nil},
		{"{a,b}/{c,d}", NoEscapes, []string{"a/c", "a/d", "b/c", "b/d"}, nil},
		{"{a}{1..3}", NoEscapes, []string{"a1..3"}, nil},
		{`\{a,b\}[{]`, Escapes, []string{`\{a,b\}[{]`}, nil},
		{"[{id,slug}].ts", NoEscapes, []string{"[id].ts", "[slug].ts"}, nil},
		{"{a,b", NoEscapes, nil, ErrUnpaired},
		{"{a,b}}", Escapes, nil, ErrUnpaired},
		{strings.Repeat("{a,b}", 9), Escapes, nil, ErrTooMany},
	} {
		got, err := Expand(c.pattern, c.syntax)
		if !slices.Equal(got, c.want) || !errors.Is(err, c.err) {
			t.Errorf("%s: got %q, %v", c.pattern, got, err)
		}
	}
}

func FuzzExpand(f *testing.F) {
	f.Add(`a{b,{c,\,}}[{]`)
	f.Add(strings.Repeat("{a,b}", 8))
	f.Fuzz(func(t *testing.T, pattern string) {
		choices, err := Expand(pattern, Escapes)
		if errors.Is(err, ErrTooMany) || !doublestar.ValidatePattern(pattern) {
			return
		}
		hasBraces := func(choice string) bool {
			marks, err := firstBraces(choice, Escapes)
			return marks != nil || err != nil
		}
		if len(choices) == 0 || len(choices) > MaxChoices || slices.ContainsFunc(choices, hasBraces) {
			t.Errorf("%q became %q, %v", pattern, choices, err)
		}
	})
}
