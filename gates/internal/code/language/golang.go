package language

// Go is split into tokens by go/scanner, so its row lists no keywords or quotes.
var Go = &Language{
	Name:      "go",
	Files:     Files{Extensions: []string{".go"}},
	Syntax:    Syntax{Grammar: GoGrammar, SquareGenerics: true},
	Functions: Functions{NoConstructors: true, StatesResults: true, NamedReceiver: true, NamingBrackets: ")"},
	Modules: Modules{
		Paths: ModulePath, MainPackage: "main",
	},
	Manifest: Manifest{Format: GoMod, AssumedVersion: "1.21"},
	Tests:    Tests{Files: []TestFile{{Suffix: "_test.go"}}, OnlyThese: true},
	Debug: Debug{
		Breakpoint: "runtime . Breakpoint (",
		Dump:       "println (, print (, spew . Dump (, spew . Printf (, pp . Println (, pp . Print (, pretty . Println (, litter . Dump (, q . Q (",
		Print:      "fmt . Println (, fmt . Printf (, fmt . Print (",
		Diagnostic: `fmt . Fprintln ( os . Stderr, fmt . Fprintf ( os . Stderr, fmt . Fprintln ( os . Stdout, fmt . Fprintf ( os . Stdout,
			log . Println (, log . Printf (, log . Print (`,
		IgnoreMethods: true, WholeStatement: true,
	},
}
