package source

import (
	"strings"
	"sync"

	"gitgm/gates/internal/code/language"
)

// syntax is a language's row of the table, made ready for fast reading.
type syntax struct {
	language.Syntax
	grammar
	literals

	keywords, stringPrefixes                          wordSet
	functionWords, typeWords, blockWords, publicWords wordSet
	classes                                           [256]byteClass
}

// grammar is how one family of languages is read.
type grammar struct {
	// read finds a file's imports and functions.
	read func(r *reader, all scope)
	// bareCall spots a call that has no brackets. It may be nil.
	bareCall   func(c cursor, name int) bool
	statements bool // statementReader understands it
	regexps    bool // a slash may start a regular expression
	jsx        bool
	wordy      bool // as in a shell, [ is a word and a case pattern ends in a lone )
	endBlocks  bool // blocks close with "end"
}

var grammars = map[language.Grammar]grammar{
	language.TypeFirst:     {read: readTypeFirst},
	language.KeywordFirst:  {read: readKeywordFirst},
	language.GoGrammar:     {read: readGo, statements: true},
	language.ScriptGrammar: {read: readScript, statements: true, regexps: true, jsx: true},
	language.PythonGrammar: {read: readPython, statements: true},
	language.RubyGrammar:   {read: readRuby, bareCall: isRubyCall, regexps: true, endBlocks: true},
	language.ShellGrammar:  {read: readShell, bareCall: isShellCall, wordy: true},
}

// literals reads the tokens that no table describes.
type literals struct {
	// special is called at each of the bytes in triggers. It reads one token and reports true, or reads nothing.
	special  func(*lexer) bool
	triggers string
}

var literalReaders = map[language.Literals]literals{
	language.CLiterals:      {(*lexer).cSpecial, "#RLuU"},
	language.CSharpLiterals: {(*lexer).csharpSpecial, "#$@"},
	language.RustLiterals:   {(*lexer).rustSpecial, "'rbc"},
	language.PHPLiterals:    {(*lexer).phpSpecial, "<?#"},
	language.QuotedNames:    {(*lexer).quotedName, "`"},
	language.SwiftLiterals:  {(*lexer).swiftSpecial, "#`"},
	language.RubyLiterals:   {(*lexer).rubySpecial, "\n<%?$:=_/"},
	language.ShellLiterals:  {(*lexer).shellSpecial, shellTriggers()},
}

var syntaxes = sync.OnceValue(func() map[*language.Language]*syntax {
	all := map[*language.Language]*syntax{}
	for _, l := range language.All {
		all[l] = newSyntax(l.Syntax)
	}
	return all
})

func newSyntax(row language.Syntax) *syntax {
	s := &syntax{
		Syntax: row, grammar: grammars[row.Grammar], literals: literalReaders[row.Literals],
		keywords: setOf(row.Keywords), stringPrefixes: setOf(row.StringPrefixes),
		functionWords: setOf(row.FunctionWords), typeWords: setOf(row.TypeWords),
		blockWords: setOf(row.BlockWords), publicWords: setOf(row.PublicWords),
	}
	s.classify()
	return s
}

type wordSet map[string]bool

func setOf(words language.Words) wordSet {
	set := wordSet{}
	for word := range strings.FieldsSeq(string(words)) {
		set[word] = true
	}
	return set
}
