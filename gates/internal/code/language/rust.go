package language

// Rust is read without expanding its macros.
var Rust = &Language{
	Name:  "rust",
	Files: Files{Extensions: []string{".rs"}},
	Syntax: Syntax{
		Grammar: KeywordFirst,
		Keywords: `as async await break const continue crate dyn else enum extern false fn for if impl in let loop
			match mod move mut pub ref return self static struct super trait true type unsafe use where while`,
		SlashComments: true, NestedComments: true,
		Quotes: []Quote{DoubleQuote.Long(), SingleQuote}, StringPrefixes: "b c", Literals: RustLiterals,
		FunctionWords: "fn", TypeWords: "impl trait", BlockWords: "mod", PublicWords: "pub",
		FunctionsInBraces: true, Borrows: true, PathSeparator: "::", Turbofish: true, BangMacros: true,
	},
	Functions: Functions{StaticWithoutSelf: true},
	Modules: Modules{
		EntryFile: "mod", FileKeyword: "mod",
		Includers: []string{"include", "include_str", "include_bytes"},
	},
	Debug: Debug{Dump: "dbg !", Print: "println !, print !", Diagnostic: "eprintln !, eprint !"},
	Stubs: Stubs{Marker: "todo !", Complaint: "unimplemented"},
}
