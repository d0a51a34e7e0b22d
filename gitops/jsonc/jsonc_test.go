package jsonc

import (
	"errors"
	"strings"
	"testing"
)

func TestParseBoundsDepth(t *testing.T) {
	nested := func(depth int) string { return strings.Repeat("[", depth) + strings.Repeat("]", depth) }
	many := strings.Repeat("[", 2*MaxDepth)
	for name, c := range map[string]struct {
		text string
		line int // 0 if the text is read
	}{
		"at the limit":          {nested(MaxDepth), 0},
		"past the limit":        {"// note\n" + nested(MaxDepth+1), 2},
		"endless":               {strings.Repeat("[", 8<<20), 1},
		"side by side":          {"[" + strings.Repeat("{},", 2*MaxDepth) + "]", 0},
		"brackets in a string":  {`["` + many + `"]`, 0},
		"brackets in a comment": {"[/* " + many + " */]", 0},
	} {
		value, err := Parse(c.text)
		var deep *TooDeepError
		switch {
		case c.line == 0 && (err != nil || string(value.Pack()) != c.text):
			t.Errorf("%s: was not read whole: %v", name, err)
		case c.line > 0 && (!errors.As(err, &deep) || deep.Line != c.line):
			t.Errorf("%s: got %v, want too deep on line %d", name, err, c.line)
		}
	}
}
