package language

// Python is Python 3.
var Python = &Language{
	Name:  "python",
	Files: Files{Extensions: []string{".py", ".pyw"}, Interpreters: []string{"python", "pypy", "uv"}},
	Syntax: Syntax{
		Grammar: PythonGrammar,
		Keywords: `False None True and as assert async await break class continue def del elif else except finally
			for from global if import in is lambda nonlocal not or pass raise return try while with yield`,
		HashComments:   true,
		Quotes:         []Quote{TextBlock, {Open: `'''`, Close: `'''`, Multiline: true}, DoubleQuote, SingleQuote},
		StringPrefixes: "r b u f t rb br fr rf tr rt R B U F T Rb bR RB BR rB Br Fr fR FR rF Rf RF",
		SquareGenerics: true,
	},
	Functions: Functions{Constructor: "__init__", Untyped: true},
	Modules:   Modules{Paths: DottedModule, EntryFile: "__init__"},
	Manifest:  Manifest{Format: Pyproject, AssumedVersion: "3.9"},
	Tests:     Tests{Files: []TestFile{{Prefix: "test_", Suffix: ".py"}}},
	Debug: Debug{
		Breakpoint:    "breakpoint (, pdb . set_trace (, ipdb . set_trace (, pudb . set_trace (, set_trace (, debugpy . breakpoint (, IPython . embed (",
		Dump:          "ic (",
		Print:         "print (, pprint (, pprint . pprint (, pprint . pp (, traceback . print_exc ( ), traceback . print_stack ( )",
		Diagnostic:    "sys . stderr . write (, sys . stdout . write (",
		IgnoreMethods: true,
	},
	Stubs: Stubs{ThrowDeclares: true, EmptyIsUnwritten: true},
}
