// Package source reads the functions out of source files in many languages,
// with no compiler, and from half-written files too.
//
// [Parse] works in three steps. The lexer splits the text into tokens, by the language's row in
// package language. Brackets are paired. Then the reader of the language's grammar walks
// the tokens with a cursor, and records the imports and functions that it meets.
package source

import (
	"hash/fnv"

	"gitgm/gates/internal/code/language"
)

// TokenKind is the lexical class of a token.
type TokenKind uint8

// The classes of token. Comments and white space make no token.
const (
	Identifier TokenKind = iota
	Keyword
	Number
	String
	Operator // brackets and other punctuation too
)

// Token is one word of code.
type Token struct {
	Text   string // as written; a string keeps its quotes
	Line   int32
	Column int32 // from 0, in bytes: Python's blocks hang on it
	Kind   TokenKind
}

// Comment is one comment, with its markers.
type Comment struct {
	Text    string
	Line    int32
	EndLine int32
	Next    int32 // index in File.Tokens of the token that follows
}

// File is what one source file holds. Its strings are slices of one copy of the
// content, so clone those that are to outlive the file.
type File struct {
	Language *language.Language
	// Component is the format of a file of which only the scripts were read. Its markup may use any of their names.
	Component *language.Component
	Package   string // the package, module or namespace that the file declares
	Script    bool   // it starts with #!
	Generated bool   // its head says that a program wrote it
	// HoldsTests is set when the code looks like that of tests. See IsTestFile.
	HoldsTests bool
	// Constraint is the condition under which the file is built, such as Go's //go:build line.
	Constraint string
	Imports    []Import
	Functions  []Function
	Tokens     []Token
	Comments   []Comment

	// Problem says why some or all of the code was not read.
	Problem error

	pairs []int32 // see pairBrackets
}

// Import is one name that a file brings in.
type Import struct {
	Path   string // the package or module, as written
	Name   string // what the file calls it
	Member string // the member taken from Path; empty for the whole module
	Line   int
}

// Function is a named function or method. A closure is part of the function around it.
type Function struct {
	Name       string
	Owner      string // the receiver's type, or the class around it
	Doc        string // without comment markers
	Params     []Param
	Results    []string // types, where the language states them
	Decorators []string // annotations and attributes, such as "Override" or "test"
	Exported   bool
	Test       bool // a test, a fixture or a helper of tests, by its own marks or those around it
	Inline     bool // it lies in a script that no bundler sees, and that can import nothing of the project
	UsesState  bool // it names a variable that each instance of its component has for itself
	Start      int  // index in File.Tokens of the declaration's first token
	BodyStart  int  // index in File.Tokens of Body[0]
	Line       int
	EndLine    int
	Body       []Token  // without the outer braces or the docstring; a slice of File.Tokens
	Calls      []string // in order, as written, with their qualifier: "strings.Split"
}

// Param is one parameter of a function.
type Param struct {
	Name     string
	Type     string
	Optional bool // it has a default, or is variadic
}

// Symbol is the function's name as a reader would search for it.
func (f *Function) Symbol() string {
	if f.Owner == "" {
		return f.Name
	}
	return f.Owner + "." + f.Name
}

// Head is the tokens of one of the file's functions before its body.
func (f *File) Head(fn *Function) []Token {
	return f.Tokens[min(fn.Start, fn.BodyStart):fn.BodyStart]
}

// BodyHash is equal for two functions whose bodies differ in layout and comments at most.
func (f *Function) BodyHash() uint64 { return HashWithout(f.Body, "") }

// HashWithout sums up some tokens, less those that spell a name.
func HashWithout(tokens []Token, name string) uint64 {
	sum := fnv.New64a()
	var text []byte
	for _, token := range tokens {
		if token.Text != name {
			text = append(append(text[:0], token.Text...), 0)
			sum.Write(text)
		}
	}
	return sum.Sum64()
}
