package reach

import (
	"slices"

	"gitgm/gates/internal/code/shape"
	"gitgm/gates/internal/code/source"
)

// textAt is a token's text, or "" outside the file.
func textAt(file *source.File, i int) string {
	if i < 0 || i >= len(file.Tokens) {
		return ""
	}
	return file.Tokens[i].Text
}

// spells reports whether the tokens from an index on are these.
func spells(file *source.File, at int, texts ...string) bool {
	for i, text := range texts {
		if textAt(file, at+i) != text {
			return false
		}
	}
	return true
}

// find returns where a file first has these tokens in a row, or -1.
func find(file *source.File, texts ...string) int {
	for i := range file.Tokens {
		if spells(file, i, texts...) {
			return i
		}
	}
	return -1
}

func holds(tokens []source.Token, texts ...string) bool {
	return slices.ContainsFunc(tokens, func(t source.Token) bool { return slices.Contains(texts, t.Text) })
}

// modifiersOf is a function's tokens before its name.
func modifiersOf(fn shape.Function) []source.Token {
	head := fn.File.Head(fn.Function)
	return head[:max(0, slices.IndexFunc(head, func(t source.Token) bool { return t.Text == fn.Name }))]
}

// isInFunction reports whether a line lies in the body of one of a file's functions.
func isInFunction(file *source.File, line int) bool {
	return slices.ContainsFunc(file.Functions, func(fn source.Function) bool { return fn.Line < line && line <= fn.EndLine })
}

// topName is what an import must bring in for a function: its class, or itself.
func topName(fn shape.Function) string {
	if fn.Owner != "" {
		return fn.Owner
	}
	return fn.Name
}

// under is a function's name for a caller that knows its topName by a name.
func under(top string, fn shape.Function) string {
	if fn.Owner != "" {
		return top + "." + fn.Name
	}
	return top
}
