package minimal

import (
	"maps"
	"slices"
	"strings"
	"sync"

	"gitgm/gates/internal/code/source"
)

// shapes is a choice of patterns over a form. In a pattern:
//
//	$x        is any one word
//	$X        is an operand, such as a.b[c], that does not depend on the loop's $i or $v
//	$C, $E... are any expression, and $_ is one that may differ each time
//	[[a | b]] is a choice of spellings
//
// A name stands for the same code wherever it appears.
type shapes struct{ patterns func() [][]string }

// longestForm bounds the search: what a library call replaces is short.
const longestForm = 150

func shapesOf(texts ...string) *shapes {
	return &shapes{patterns: sync.OnceValue(func() (patterns [][]string) {
		for _, text := range texts {
			for _, text := range choices(text) {
				file := source.Parse("shape.ts", []byte(text))
				pattern := make([]string, len(file.Tokens))
				for i, token := range file.Tokens {
					pattern[i] = token.Text
				}
				patterns = append(patterns, pattern)
			}
		}
		return patterns
	})}
}

func choices(text string) []string {
	before, rest, found := strings.Cut(text, "[[")
	if !found {
		return []string{text}
	}
	end := strings.Index(rest, "]]")
	for strings.HasPrefix(rest[end+1:], "]]") {
		end++
	}
	var all []string
	for choice := range strings.SplitSeq(rest[:end], " | ") {
		all = append(all, choices(before+choice+rest[end+2:])...)
	}
	return all
}

// bindings holds the code that each name of a pattern stands for.
type bindings map[string]form

// match returns the bindings of the first pattern that covers all of f, or nil.
func (s *shapes) match(f form) bindings {
	if len(f) > longestForm {
		return nil
	}
	bound := bindings{}
	for _, pattern := range s.patterns() {
		if bound.unify(pattern, f) {
			return bound
		}
	}
	return nil
}

func (b bindings) unify(pattern []string, f form) bool {
	for len(pattern) > 0 && pattern[0][0] != '$' {
		if len(f) == 0 || f[0].text != pattern[0] {
			return false
		}
		pattern = pattern[1:]
		f = f[1:]
	}
	if len(pattern) == 0 || len(f) == 0 {
		return len(pattern) == len(f)
	}
	name := pattern[0]
	if known := b[name]; known != nil && name != "$_" {
		return len(known) <= len(f) && f[:len(known)].equal(known) && b.unify(pattern[1:], f[len(known):])
	}
	for n, depth := 1, 0; n <= len(f) && b.extends(name, f[:n], depth); n++ {
		depth += source.Nesting(f[n-1].text)
		if depth == 0 {
			b[name] = f[:n:n]
			if b.unify(pattern[1:], f[n:]) {
				return true
			}
			delete(b, name)
		}
	}
	return false
}

// extends reports whether a name may stand for a run, given that it may for all but its last word.
func (b bindings) extends(name string, run form, depth int) bool {
	last := run[len(run)-1]
	switch letter := name[1]; {
	case last.text == ";" || depth == 0 && source.Nesting(last.text) < 0:
		return depth > 0 && letter == 'E' && run[0].text == "{"
	case letter >= 'a':
		return len(run) == 1 && source.Nesting(last.text) == 0
	case letter == 'C' || letter == 'E' || letter == '_':
		return true
	case b["$v"].has(last.text) || b["$i"].has(last.text):
		return false
	}
	isValue := last.kind != source.Operator && last.kind != source.Keyword
	return depth > 0 || isValue || slices.Contains([]string{".", "(", "[", "this", "null"}, last.text)
}

// fill builds a form from words with spaces between them.
func (b bindings) fill(template string) form {
	var f form
	for text := range strings.FieldsSeq(template) {
		if bound := b[text]; bound != nil {
			f = append(f, bound...)
		} else {
			f = append(f, marks(text)...)
		}
	}
	return f
}

// spell writes a replacement in the code's own words.
func (b bindings) spell(template string) string {
	var pairs []string
	if value := b["$v"].String(); strings.HasPrefix(value, "[") || strings.HasPrefix(value, "{") {
		pairs = []string{"$v =>", "(" + value + ") =>"}
	}
	if opposite := b["$C"].negation(); opposite != "" {
		pairs = append(pairs, "!($C)", opposite, "not ($C)", opposite)
	}
	for _, name := range slices.Backward(slices.Sorted(maps.Keys(b))) { // $EK before $E
		pairs = append(pairs, name, b[name].String())
	}
	return strings.NewReplacer(pairs...).Replace(template)
}

var (
	negated  = shapesOf("!$A")
	equality = shapesOf("$A [[== | != | is ! | is | ! in]] $B")
	// opposites holds "is not" before "is", as the first that fits is taken.
	opposites = strings.NewReplacer("===", "!==", "!==", "===", "==", "!=", "!=", "==", "is not", "is", "is", "is not", "not in", "in")
)

// negation spells the opposite of a simple condition; "" if it needs brackets.
func (f form) negation() string {
	if bound := negated.match(f); bound != nil {
		return bound["$A"].String()
	}
	if bound := equality.match(f); bound != nil {
		operator := f[len(bound["$A"]) : len(f)-len(bound["$B"])].String()
		return bound["$A"].String() + " " + opposites.Replace(operator) + " " + bound["$B"].String()
	}
	return ""
}

// standsAlone reports whether the conditions and values would work inside a callback or a
// comprehension: each is one expression that neither waits nor uses the index or the result so far.
func (b bindings) standsAlone() bool {
	if b["$mapped"] != nil && b["$C"].has(b["$v"][0].text) { // the item is gone once it is mapped
		return false
	}
	depth := 0
	selected := false
	for _, w := range slices.Concat(b["$C"], b["$E"], b["$EK"]) {
		depth += source.Nesting(w.text)
		endsExpression := depth == 0 && slices.Contains([]string{",", "...", "="}, w.text)
		if endsExpression || w.text == "await" || w.text == "yield" {
			return false
		}
		if !selected && (b["$i"].has(w.text) || b["$r"].has(w.text)) {
			return false
		}
		selected = w.text == "."
	}
	return true
}
