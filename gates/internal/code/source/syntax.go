package source

import "strings"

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
	embedded       bool // the code lies in a page, between <?php and ?>
	wordy          bool // as in a shell, [ is a word and a case pattern ends in a lone )
	endBlocks      bool // blocks close with "end"
	// special reads what no table describes, when it meets one of the triggers.
	special  func(*lexer) bool
	triggers string

	functions func(*parser, scope)
	imports   func(*parser)
	bareCall  func(*parser, int) bool // spots a call that has no brackets
	declares  wordSet                 // keywords that start a function
	owners    wordSet                 // words that start a type with methods
	modules   wordSet                 // words that start a block of plain declarations
	typeFirst bool                    // a parameter is "Type name", not "name: Type"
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
