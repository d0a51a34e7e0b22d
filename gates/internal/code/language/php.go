package language

// PHP is read without the page around its code.
var PHP = &Language{
	Name: "php", Library: "c",
	Files: Files{Extensions: []string{".php"}, Interpreters: []string{"php"}},
	Syntax: Syntax{
		Grammar: KeywordFirst,
		Keywords: `abstract as break case catch class const continue default do echo else elseif extends false final
			finally fn for foreach function if implements instanceof interface match namespace new null private protected
			public return static switch throw trait true try use while yield`,
		SlashComments: true, HashComments: true, Sigils: "$", InPage: true,
		Quotes: []Quote{DoubleQuote.Long(), SingleQuote.Long()}, Literals: PHPLiterals,
		FunctionWords: "function", TypeWords: "class trait interface enum", BlockWords: "namespace if else",
		TypeBeforeName: true, TypeIsOptional: true, PathSeparator: `\`, ArrowSelects: true, DotJoinsStrings: true,
	},
	Functions: Functions{Constructor: "__construct"},
	Modules:   Modules{Paths: NamespacePath, Includers: []string{"require", "require_once", "include", "include_once"}},
	Names: Names{
		ByName: true, Self: "$this self static", Super: "parent", DefaultConstructor: true, SpareArguments: true,
		ValueWords: "const case", Hooks: "__call __callStatic __get",
	},
	Debug: Debug{
		Breakpoint:    "xdebug_break (",
		Dump:          "var_dump (, print_r (, dd (, dump (, debug_print_backtrace (, debug_zval_dump (",
		Diagnostic:    "echo, print, printf (, error_log (",
		IgnoreMethods: true,
	},
	Stubs: Stubs{ThrowDeclares: true},
}
