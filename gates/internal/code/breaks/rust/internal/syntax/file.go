// Package syntax reads the items of a Rust file: modules, imports, types, traits, impls and the heads of functions.
//
// A function's body stays a span of tokens, which a [Cursor] reads when it is needed.
package syntax

import (
	"strings"

	"gitgm/gates/internal/code/source"
)

// File is one Rust file.
type File struct {
	Path   string
	Tokens []Token
	Top    *Block
}

// Token is one word of code.
type Token struct {
	Text string
	Kind source.TokenKind
	line int32
	// closer is the index of an opening bracket's partner, and else 0.
	closer int32
}

// Span is a run of tokens, without the one at To.
type Span struct{ From, To int }

// Read finds the items in a parsed file. If that is nil or half written, the file's Top is broken.
func Read(path string, parsed *source.File) *File {
	file := &File{Path: path, Top: &Block{IsBroken: true}}
	if parsed == nil {
		return file
	}
	tokens, isBalanced := split(parsed.Tokens)
	if isBalanced {
		file.Tokens = tokens
		file.Top = file.Cursor(Span{To: len(tokens)}).block()
	}
	return file
}

// isCompound reports whether the lexer, which serves many languages, has joined operators that Rust may mean apart.
func isCompound(operator string) bool {
	switch operator {
	case ">>", ">=", ">>=", "<<", "?.", "??", "**", "--", "++", "&.", ":=":
		return true
	}
	return false
}

// split gives Rust's own tokens, with their brackets paired.
func split(lexed []source.Token) (tokens []Token, isBalanced bool) {
	tokens = make([]Token, 0, len(lexed)+len(lexed)/16)
	var open []int
	for _, token := range lexed {
		text := token.Text
		switch {
		case token.Kind == source.Identifier:
			text = strings.TrimPrefix(text, "r#")
		case token.Kind != source.Operator:
		case isCompound(text):
			for ; len(text) > 1; text = text[1:] {
				tokens = append(tokens, Token{Text: text[:1], Kind: token.Kind, line: token.Line})
			}
		case source.Nesting(text) > 0:
			open = append(open, len(tokens))
		case source.Nesting(text) < 0:
			if len(open) == 0 {
				return nil, false
			}
			tokens[open[len(open)-1]].closer = int32(len(tokens))
			open = open[:len(open)-1]
		}
		tokens = append(tokens, Token{Text: text, Kind: token.Kind, line: token.Line})
	}
	return tokens, len(open) == 0
}

// Text gives a span's tokens with no layout, and without the comma that ends a list.
func (f *File) Text(span Span) string {
	var text strings.Builder
	wasWord := false
	for i := span.From; i < span.To; i++ {
		token := f.Tokens[i]
		if token.Text == "," && (i+1 == span.To || source.Nesting(f.Tokens[i+1].Text) < 0) {
			continue
		}
		isWord := token.Kind != source.Operator
		if isWord && wasWord {
			text.WriteByte(' ')
		}
		text.WriteString(token.Text)
		wasWord = isWord
	}
	return text.String()
}

// Words lists the names in a span.
func (f *File) Words(span Span) []string {
	var words []string
	for _, token := range f.Tokens[span.From:span.To] {
		if token.Kind == source.Identifier {
			words = append(words, token.Text)
		}
	}
	return words
}

// IsKeyed reports whether a span starts with a string as a key, as the input of json! or of a macro for a map does.
func (f *File) IsKeyed(span Span) bool {
	c := f.Cursor(span)
	return c.Token().Kind == source.String && (c.Ahead(1).Text == ":" || c.Ahead(1).Text == "=>")
}

// NamesInMacros returns the names in the file's macro_rules, less those that are only called or only qualify another.
func (f *File) NamesInMacros() map[string]bool {
	names := map[string]bool{}
	end := 0
	for i, token := range f.Tokens {
		if token.Text == "macro_rules" && i+3 < len(f.Tokens) {
			end = max(end, int(f.Tokens[i+3].closer))
		}
		if i < end && token.Kind == source.Identifier && !f.isUse(i) {
			names[token.Text] = true
		}
	}
	return names
}

// isUse reports whether a name within a macro's brackets is called or qualifies another, and so is not being declared.
func (f *File) isUse(i int) bool {
	const declaring WordList = "fn struct"
	const using WordList = "( :: . !"
	return using.Has(f.Tokens[i+1].Text) && (i == 0 || !declaring.Has(f.Tokens[i-1].Text))
}

// WordList is a table of words with spaces between them. It takes no work at start-up.
type WordList string

// Has reports whether a word is in the list.
func (l WordList) Has(word string) bool {
	list := string(l)
	for from := 0; word != ""; {
		i := strings.Index(list[from:], word)
		if i < 0 {
			break
		}
		start := from + i
		from = start + len(word)
		startsWord := start == 0 || list[start-1] <= ' '
		if startsWord && (from == len(list) || list[from] <= ' ') {
			return true
		}
	}
	return false
}
