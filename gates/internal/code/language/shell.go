package language

// Shell is the POSIX shell and those that extend it.
var Shell = &Language{
	Name: "shell",
	Files: Files{
		Extensions:   []string{".sh", ".bash", ".zsh", ".ksh"},
		Interpreters: []string{"sh", "bash", "dash", "zsh", "ksh", "ash"},
	},
	Syntax: Syntax{
		Grammar:  ShellGrammar,
		Keywords: "case do done elif else esac fi for function if in local return select then until while",
		Quotes:   []Quote{DoubleQuote.Long().WithCode("$("), SingleQuote.Long().Verbatim(), BackQuote.Long()},
		Literals: ShellLiterals,
	},
	Functions: Functions{Untyped: true},
	Modules:   Modules{Paths: FilePath},
	Names:     Names{ByName: true},
	Tests:     Tests{Unmarked: true},
	Debug:     Debug{Diagnostic: "echo, printf"},
}
