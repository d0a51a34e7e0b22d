package language

// Go is split into tokens by go/scanner, so its row lists no keywords or quotes.
var Go = &Language{
	Name:      "go",
	Files:     Files{Extensions: []string{".go"}},
	Syntax:    Syntax{Grammar: GoGrammar, SquareGenerics: true},
	Functions: Functions{NoConstructors: true, ExactValues: true, StatesResults: true, NamedReceiver: true, NamingBrackets: ")"},
	Modules: Modules{
		Reach: ByImport, Unit: Package, Paths: ModulePath, MainPackage: "main",
		Platforms: `aix android darwin dragonfly freebsd illumos ios js linux netbsd openbsd plan9 solaris
			wasip1 windows 386 amd64 arm arm64 loong64 mips mips64 ppc64 ppc64le riscv64 s390x wasm`,
		StandardParents: "encoding net crypto os io path text html go database log math",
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
