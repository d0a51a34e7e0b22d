package source

import "testing"

// BreakParser makes the parser of a language panic until the test ends.
func BreakParser(t *testing.T, language Language) {
	grammar := syntaxes()[language]
	sound := grammar.functions
	grammar.functions = func(*parser, scope) { panic("lost its place") }
	t.Cleanup(func() { grammar.functions = sound })
}
