package language

// C is read like C++ but for its keywords, since a .h file may hold either.
var C = &Language{
	Name:    "c",
	Files:   Files{Extensions: []string{".c", ".h"}},
	Syntax:  cSyntax(cKeywords),
	Modules: Modules{Paths: FilePath},
	Names:   cNames,
	Debug:   cDebug,
}

// CPP is C++.
var CPP = &Language{
	Name: "cpp", Family: "c", Library: "c",
	Files: Files{Extensions: []string{".cc", ".cpp", ".cxx", ".c++", ".hh", ".hpp", ".hxx", ".ipp", ".inl"}},
	Syntax: cSyntax(cKeywords + ` catch class constexpr decltype delete explicit friend namespace new noexcept nullptr operator
		private protected public template this throw try typename using virtual`),
	Functions: Functions{Overloads: true},
	Modules:   Modules{Paths: FilePath},
	Names:     cNames,
	Debug:     cDebug,
}

const cKeywords = `auto bool break case char const continue default do double else enum extern false float for goto if inline int
	long register return short signed sizeof static struct switch true typedef union unsigned void volatile while`

func cSyntax(keywords Words) Syntax {
	return Syntax{
		Grammar: TypeFirst, Keywords: keywords, SlashComments: true,
		Quotes: []Quote{DoubleQuote, SingleQuote}, StringPrefixes: "L u U u8", Literals: CLiterals,
		TypeWords: "class struct union", BlockWords: "namespace extern",
		TypeBeforeName: true, Preprocessor: true, BracketAttributes: true, OperatorFunctions: true, ArrowSelects: true,
	}
}

var cNames = Names{ByName: true, Self: "this", CallsTypes: true, Converts: true, AliasWord: "using"}

var cDebug = Debug{
	Breakpoint: "__debugbreak (, __builtin_debugtrap (, raise ( SIGTRAP",
	Print:      "printf (, puts (, cout <<",
	Diagnostic: "fprintf ( stderr, cerr <<",
}
