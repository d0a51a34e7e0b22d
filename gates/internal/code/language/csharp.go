package language

// CSharp is C#.
var CSharp = &Language{
	Name: "csharp", Library: "java",
	Files: Files{Extensions: []string{".cs"}},
	Syntax: Syntax{
		Grammar: TypeFirst,
		Keywords: `abstract as async await base bool break byte case catch char class const continue decimal default do
			double else enum false finally fixed float for foreach if in int interface internal is lock long namespace new
			null object operator out override private protected public readonly ref return sealed static string struct switch
			this throw true try typeof uint ulong using var virtual void while yield`,
		SlashComments: true, Quotes: []Quote{TextBlock.Verbatim(), DoubleQuote, SingleQuote}, Literals: CSharpLiterals,
		TypeWords: "class struct interface record", BlockWords: "namespace", PublicWords: "public protected",
		TypeBeforeName: true, BracketAttributes: true, OperatorFunctions: true, ImportsNamespaces: true,
	},
	Functions: Functions{Overloads: true},
	Names: Names{
		ByName: true, Self: "this", Super: "base", DefaultConstructor: true, Extensible: true, Converts: true,
		Implicit: "value", Universal: "ToString Equals GetHashCode GetType Deconstruct", Hooks: "DynamicObject",
	},
	Debug: Debug{
		Breakpoint: "Debugger . Break (, Debugger . Launch (",
		Print:      "Console . WriteLine (, Console . Write (",
		Diagnostic: "Console . Error . WriteLine (, Debug . WriteLine (",
	},
}
