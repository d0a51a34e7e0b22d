package language

// Java is the plainest row of the grammar TypeFirst.
var Java = &Language{
	Name:  "java",
	Files: Files{Extensions: []string{".java"}},
	Syntax: Syntax{
		Grammar: TypeFirst,
		Keywords: `abstract assert boolean break byte case catch char class continue default do double else enum
			extends false final finally float for if implements import instanceof int interface long native new null package
			private protected public return short static super switch synchronized this throw throws true try void while`,
		SlashComments: true, Quotes: []Quote{TextBlock, DoubleQuote, SingleQuote}, Sigils: "$",
		TypeWords: "class interface enum record", PublicWords: "public protected default",
		TypeBeforeName: true, FunctionsInBraces: true,
	},
	Functions: Functions{Overloads: true},
	Modules:   Modules{Paths: ClassPath},
	Names: Names{
		ByName: true, Self: "this", Super: "super", DefaultConstructor: true,
		Universal: "toString equals hashCode getClass clone finalize notify notifyAll wait values valueOf ordinal",
		Hooks:     "lombok", Preloaded: "java.lang",
	},
	Debug: Debug{
		Dump:       "Thread . dumpStack (",
		Print:      "System . out . println (, System . out . print (, System . out . printf (, . printStackTrace ( )",
		Diagnostic: "System . err . println (, System . err . printf (",
	},
}
