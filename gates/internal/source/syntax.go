package source

import (
	"strings"
	"sync"
)

// syntax holds the facts of one language.
type syntax struct {
	keywords       wordSet
	slashComments  bool // both // and /* */
	hashComments   bool
	nestedComments bool
	quotes         []quote // longest opener first
	stringPrefixes wordSet // words that belong to a string which follows at once
	wordStart      string  // bytes besides letters that start a word
	regexps        bool
	jsx            bool
	endBlocks      bool // blocks close with "end"
	// special reads what no table describes, when it meets one of the triggers.
	special  func(*lexer) bool
	triggers string

	functions func(*parser, scope)
	imports   func(*parser)
	declares  wordSet // keywords that start a function
	owners    wordSet // words that start a type with methods
	modules   wordSet // words that start a block of plain declarations
	typeFirst bool    // a parameter is "Type name", not "name: Type"
	// public holds the modifiers that export a function. Without any, all are exported but the private.
	public wordSet

	classes [256]byteClass
}

// quote is one form of string literal.
type quote struct {
	open, close string
	multiline   bool
	raw         bool   // a backslash is no escape
	code        string // opens an interpolation; its last byte is a bracket
}

type wordSet map[string]bool

func words(list string) wordSet {
	set := wordSet{}
	for word := range strings.FieldsSeq(list) {
		set[word] = true
	}
	return set
}

const (
	scriptKeywords = `async await break case catch class const continue debugger default delete do else export extends false
		finally for function if import in instanceof let new null return static super switch this throw true try typeof
		undefined var void while yield`
)

var plainQuotes = []quote{{open: `"`, close: `"`}, {open: `'`, close: `'`}}

var syntaxes = sync.OnceValue(func() map[Language]*syntax {
	script := func(keywords string) *syntax {
		return &syntax{
			keywords: words(keywords), slashComments: true, wordStart: "$#", regexps: true, jsx: true,
			quotes:    append([]quote{{open: "`", close: "`", multiline: true, code: "${"}}, plainQuotes...),
			functions: (*parser).scriptFunctions, imports: (*parser).scriptImports,
		}
	}
	all := map[Language]*syntax{
		Go:         {functions: (*parser).goFunctions, imports: (*parser).goImports},
		JavaScript: script(scriptKeywords),
		TypeScript: script(scriptKeywords + " enum implements interface private protected public readonly"),
		Python: {
			keywords: words(`False None True and as assert async await break class continue def del elif else except finally
				for from global if import in is lambda nonlocal not or pass raise return try while with yield`),
			hashComments: true,
			quotes: append([]quote{
				{open: `"""`, close: `"""`, multiline: true}, {open: `'''`, close: `'''`, multiline: true},
			}, plainQuotes...),
			stringPrefixes: words("r b u f t rb br fr rf tr rt R B U F T Rb bR RB BR rB Br Fr fR FR rF Rf RF"),
			functions:      (*parser).pythonFunctions, imports: (*parser).pythonImports,
		},
	}
	for _, language := range extensions {
		if all[language] == nil {
			all[language] = &syntax{slashComments: true, quotes: plainQuotes, functions: func(*parser, scope) {}, imports: func(*parser) {}}
		}
	}
	for _, s := range all {
		s.classify()
	}
	return all
})
