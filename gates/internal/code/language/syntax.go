package language

// Syntax is what package source needs in order to read the language.
type Syntax struct {
	Grammar  Grammar
	Keywords Words

	// How the text splits into tokens.

	SlashComments  bool // both // and /* */
	HashComments   bool
	NestedComments bool
	Quotes         []Quote // the longest opener first
	StringPrefixes Words   // words that belong to a string which follows at once
	Sigils         string  // the bytes besides letters that start a word
	Literals       Literals
	// InPage is set when the code lies in a page, between <?php and ?>.
	InPage bool
	// CastExtensions are those of the files in which <T>x is a cast, and never JSX.
	CastExtensions []string

	// How things are declared, in the grammars KeywordFirst and TypeFirst.

	FunctionWords Words // they start a function
	TypeWords     Words // they start a type that has methods
	BlockWords    Words // they start a block of plain declarations, such as a namespace
	// PublicWords export a function. Without any, all but the private ones are exported.
	PublicWords Words
	// TypeBeforeName is set when a parameter is "Type name", and not "name: Type".
	TypeBeforeName bool
	// TypeIsOptional is set when such a parameter may be a name alone.
	TypeIsOptional bool
	// NoSemicolons is set when the end of a line ends a declaration.
	NoSemicolons bool
	// ContinuingWords carry on the expression of the line above.
	ContinuingWords Words
	// Preprocessor is set for C's #include and macros, and for the forms that come with them, such as "static" for private.
	Preprocessor bool
	// BracketAttributes is set when [Name] is an attribute.
	BracketAttributes bool
	// OperatorFunctions is set when "operator" starts the name of a function.
	OperatorFunctions bool
	// FunctionsInBraces is set when braces that no keyword leads, such as those of an enum's constant, may hold functions.
	FunctionsInBraces bool
	// Borrows is set when & or * before a name is part of its type, and does not make a parameter optional.
	Borrows bool
	// TypeAnnotations is set when "name: (x) => y" may state a type.
	TypeAnnotations bool

	// How imports and calls are written.

	// PathSeparator parts the steps of an import. Empty for a dot.
	PathSeparator string
	// ImportsNamespaces is set when an import names a whole namespace, and never a member.
	ImportsNamespaces bool
	// ArrowSelects is set when -> picks a member.
	ArrowSelects bool
	// DotJoinsStrings is set when a dot picks none.
	DotJoinsStrings bool
	// SquareGenerics is set when type arguments stand in [ ], so that < always compares.
	SquareGenerics bool
	// Turbofish is set when type arguments in a call follow ::, as in parse::<u8>().
	Turbofish bool
	// BangMacros is set when name! calls a macro, with any brackets.
	BangMacros bool
	// TrailingClosures is set when a call needs no brackets around a closure, as in "list.map { it * 2 }".
	TrailingClosures bool
}

// Grammar picks the reader of package source that finds the language's functions.
type Grammar int

// The grammars. The first two fit most languages with braces.
const (
	TypeFirst    Grammar = iota // "int size() {", as in C and Java
	KeywordFirst                // "fn size() {", as in Rust and Swift
	GoGrammar
	ScriptGrammar
	PythonGrammar
	RubyGrammar
	ShellGrammar
)

// Literals picks the code of package source that reads the tokens which no table can describe.
type Literals int

// The sets of such tokens.
const (
	PlainLiterals  Literals = iota
	CLiterals               // directives, and R"(raw)"
	CSharpLiterals          // directives, @"verbatim" and $"{code}"
	RustLiterals            // 'lifetimes, and r#"raw"#
	PHPLiterals             // here-documents, #[attributes] and the page around the code
	QuotedNames             // `a name`
	SwiftLiterals           // `a name`, #"raw"# and #if
	RubyLiterals            // here-documents, :symbols and %w[lists]
	ShellLiterals           // here-documents, ${expansions} and bare words
)

// Quote is one form of string literal.
type Quote struct {
	Open, Close string
	Multiline   bool
	Raw         bool   // a backslash is no escape
	Code        string // opens an interpolation; its last byte is a bracket
}

// The usual quotes.
var (
	DoubleQuote = Quote{Open: `"`, Close: `"`}
	SingleQuote = Quote{Open: `'`, Close: `'`}
	BackQuote   = Quote{Open: "`", Close: "`"}
	TextBlock   = Quote{Open: `"""`, Close: `"""`, Multiline: true}
)

// Long lets the string span lines.
func (q Quote) Long() Quote {
	q.Multiline = true
	return q
}

// Verbatim makes a backslash an ordinary character.
func (q Quote) Verbatim() Quote {
	q.Raw = true
	return q
}

// WithCode lets the string hold code, after this opener.
func (q Quote) WithCode(opener string) Quote {
	q.Code = opener
	return q
}
