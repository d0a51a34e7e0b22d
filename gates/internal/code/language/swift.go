package language

// Swift is the plainest row of the grammar KeywordFirst.
var Swift = &Language{
	Name: "swift", Library: "java",
	Files: Files{Extensions: []string{".swift"}},
	Syntax: Syntax{
		Grammar: KeywordFirst,
		Keywords: `as async await break case catch class continue default defer do else enum extension false for func
			guard if import in init inout is let nil protocol repeat return self static struct super switch throw throws true
			try var where while`,
		SlashComments: true, NestedComments: true, Sigils: "$",
		Quotes: []Quote{TextBlock.WithCode(`\(`), DoubleQuote.WithCode(`\(`)}, Literals: SwiftLiterals,
		FunctionWords: "func init", TypeWords: "class struct enum extension actor protocol", PublicWords: "public open",
		NoSemicolons: true, TrailingClosures: true,
	},
	Functions: Functions{Constructor: "init", Overloads: true},
	Names: Names{
		ByName: true, Self: "self Self", Super: "super", CallsTypes: true, Extensible: true, Converts: true, Labels: true,
		ValueWords: "let var case", AliasWord: "typealias", Implicit: "newValue oldValue error",
		Universal: "rawValue allCases hash hashValue description localizedDescription encode", Hooks: "dynamicMemberLookup",
	},
	Debug: Debug{Breakpoint: "raise ( SIGTRAP", Dump: "debugPrint (, dump (", Print: "print (", Diagnostic: "NSLog ("},
	Stubs: Stubs{ThrowDeclares: true},
}
