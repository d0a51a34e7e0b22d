package language

// Kotlin includes its scripts, such as Gradle's.
var Kotlin = &Language{
	Name: "kotlin", Family: "java", Library: "java",
	Files: Files{Extensions: []string{".kt", ".kts"}, ScriptExtensions: []string{".kts"}},
	Syntax: Syntax{
		Grammar: KeywordFirst,
		Keywords: `as break catch class continue do else false finally for fun if import in interface is null object
			package return super this throw true try typealias val var when while`,
		SlashComments: true, NestedComments: true,
		Quotes: []Quote{TextBlock.Verbatim().WithCode("${"), DoubleQuote.WithCode("${"), SingleQuote}, Literals: QuotedNames,
		FunctionWords: "fun", TypeWords: "class interface object",
		NoSemicolons: true, ContinuingWords: "else catch finally as", FunctionsInBraces: true, TrailingClosures: true,
	},
	Functions: Functions{Overloads: true},
	Modules:   Modules{Paths: ClassPath},
	Names: Names{
		ByName: true, Self: "this", Super: "super", DefaultConstructor: true, CallsTypes: true, Extensible: true,
		ValueWords: "val var", AliasWord: "typealias", Implicit: "it field",
		Universal: "toString equals hashCode copy let also apply run use to takeIf ordinal values valueOf entries",
		Preloaded: "java.lang kotlin kotlin.collections kotlin.io kotlin.jvm kotlin.ranges kotlin.sequences kotlin.text",
	},
	Debug: Debug{
		Print:      "println (, print (, System . out . println (, . printStackTrace ( )",
		Diagnostic: "System . err . println (",
	},
	Stubs: Stubs{Marker: "TODO ("},
}
