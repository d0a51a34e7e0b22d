package source

import (
	"testing"

	"gitgm/gates/internal/code/language"
)

// BreakParser makes the parser of a language panic until the test ends.
func BreakParser(t *testing.T, lang *language.Language) {
	grammar := syntaxes()[lang]
	sound := grammar.read
	grammar.read = func(*reader, scope) { panic("lost its place") }
	t.Cleanup(func() { grammar.read = sound })
}
