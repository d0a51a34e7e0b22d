package language

// JavaScript includes JSX.
var JavaScript = &Language{
	Name: "javascript",
	Files: Files{
		Extensions:   scriptExtensions,
		Interpreters: []string{"node", "nodejs", "zx"},
		BuiltEndings: scriptExtensions,
	},
	Syntax:    Syntax{Grammar: ScriptGrammar, Keywords: scriptKeywords, SlashComments: true, Quotes: scriptQuotes, Sigils: "$#"},
	Functions: Functions{Constructor: "constructor", Untyped: true, NamingBrackets: "]"},
	Modules: Modules{
		Paths: RelativePath, EntryFile: "index",
		OtherExtensions: bundledExtensions,
	},
	Manifest: Manifest{Format: PackageJSON, AssumedVersion: "2022"},
	Debug:    scriptDebug,
	Stubs:    Stubs{ThrowDeclares: true},
}

// TypeScript includes TSX.
var TypeScript = &Language{
	Name: "typescript", Family: "javascript", Library: "javascript",
	Files: Files{
		Extensions:   []string{".ts", ".tsx", ".mts", ".cts"},
		Interpreters: []string{"deno", "bun", "tsx", "ts-node"},
		BuiltEndings: []string{".d.ts"},
		LargeAreData: true,
	},
	Syntax: Syntax{
		Grammar:       ScriptGrammar,
		Keywords:      scriptKeywords + " enum implements interface private protected public readonly",
		SlashComments: true, Quotes: scriptQuotes, Sigils: "$#",
		CastExtensions: []string{".ts", ".mts", ".cts"}, TypeAnnotations: true,
	},
	Functions: Functions{Constructor: "constructor", NamingBrackets: "]"},
	Modules: Modules{
		Paths: RelativePath, EntryFile: "index",
		OtherExtensions: bundledExtensions, CompiledExtension: ".js",
	},
	Manifest: Manifest{Format: TSConfig, AssumedVersion: "2022"},
	Debug:    scriptDebug,
	Stubs:    Stubs{ThrowDeclares: true},
}

const scriptKeywords = `async await break case catch class const continue debugger default delete do else export extends false
	finally for function if import in instanceof let new null return static super switch this throw true try typeof
	undefined var void while yield`

var (
	scriptExtensions  = []string{".js", ".jsx", ".mjs", ".cjs"}
	bundledExtensions = []string{".json", ".vue", ".svelte"}
	scriptQuotes      = []Quote{BackQuote.Long().WithCode("${"), DoubleQuote, SingleQuote}
	scriptDebug       = Debug{
		Breakpoint: "debugger",
		Print:      "console . log (, console . debug (, console . dir (, console . trace (, console . table (, console . log )",
		Diagnostic: "console . info (, console . warn (, console . error (, process . stdout . write (, process . stderr . write (",
	}
)
