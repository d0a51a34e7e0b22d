package source

import "sync"

const (
	scriptKeywords = `async await break case catch class const continue debugger default delete do else export extends false
		finally for function if import in instanceof let new null return static super switch this throw true try typeof
		undefined var void while yield`
	cKeywords = `auto bool break case char const continue default do double else enum extern false float for goto if inline int
		long register return short signed sizeof static struct switch true typedef union unsigned void volatile while`
	cppKeywords = cKeywords + ` catch class constexpr decltype delete explicit friend namespace new noexcept nullptr operator
		private protected public template this throw try typename using virtual`
)

var (
	doubleQuote = quote{open: `"`, close: `"`}
	singleQuote = quote{open: `'`, close: `'`}
	textBlock   = quote{open: `"""`, close: `"""`, multiline: true}
	backQuote   = quote{open: "`", close: "`"}
)

// long lets the string span lines.
func (q quote) long() quote { q.multiline = true; return q }

// verbatim makes a backslash an ordinary character.
func (q quote) verbatim() quote { q.raw = true; return q }

// with lets the string hold code.
func (q quote) with(code string) quote { q.code = code; return q }

func scriptSyntax(keywords string) *syntax {
	return &syntax{
		keywords: words(keywords), slashComments: true, wordStart: "$#", regexps: true, jsx: true,
		quotes:    []quote{backQuote.long().with("${"), doubleQuote, singleQuote},
		functions: (*parser).scriptFunctions, imports: (*parser).scriptImports,
	}
}

// cSyntax serves C++ too, as a .h file may hold either.
func cSyntax(keywords string) *syntax {
	return &syntax{
		keywords: words(keywords), slashComments: true, typeFirst: true,
		quotes: []quote{doubleQuote, singleQuote}, stringPrefixes: words("L u U u8"),
		special: (*lexer).cSpecial, triggers: "#RLuU",
		functions: (*parser).typedFunctions, imports: (*parser).includes,
		owners: words("class struct union"), modules: words("namespace extern"),
	}
}

var syntaxes = sync.OnceValue(func() map[Language]*syntax {
	all := map[Language]*syntax{
		Go:         {functions: (*parser).goFunctions, imports: (*parser).goImports},
		JavaScript: scriptSyntax(scriptKeywords),
		TypeScript: scriptSyntax(scriptKeywords + " enum implements interface private protected public readonly"),
		C:          cSyntax(cKeywords),
		CPP:        cSyntax(cppKeywords),
		Python: {
			keywords: words(`False None True and as assert async await break class continue def del elif else except finally
				for from global if import in is lambda nonlocal not or pass raise return try while with yield`),
			hashComments:   true,
			quotes:         []quote{textBlock, {open: `'''`, close: `'''`, multiline: true}, doubleQuote, singleQuote},
			stringPrefixes: words("r b u f t rb br fr rf tr rt R B U F T Rb bR RB BR rB Br Fr fR FR rF Rf RF"),
			functions:      (*parser).pythonFunctions, imports: (*parser).pythonImports,
		},
		Rust: {
			keywords: words(`as async await break const continue crate dyn else enum extern false fn for if impl in let loop
				match mod move mut pub ref return self static struct super trait true type unsafe use where while`),
			slashComments: true, nestedComments: true,
			quotes: []quote{doubleQuote.long(), singleQuote}, stringPrefixes: words("b c"),
			special: (*lexer).rustSpecial, triggers: "'rbc",
			functions: (*parser).keywordFunctions, imports: (*parser).pathImports,
			declares: words("fn"), owners: words("impl trait"), modules: words("mod"), public: words("pub"),
		},
		Java: {
			keywords: words(`abstract assert boolean break byte case catch char class continue default do double else enum
				extends false final finally float for if implements import instanceof int interface long native new null package
				private protected public return short static super switch synchronized this throw throws true try void while`),
			slashComments: true, wordStart: "$", typeFirst: true,
			quotes:    []quote{textBlock, doubleQuote, singleQuote},
			functions: (*parser).typedFunctions, imports: (*parser).pathImports,
			owners: words("class interface enum record"), public: words("public protected default"),
		},
		CSharp: {
			keywords: words(`abstract as async await base bool break byte case catch char class const continue decimal default do
				double else enum false finally fixed float for foreach if in int interface internal is lock long namespace new
				null object operator out override private protected public readonly ref return sealed static string struct switch
				this throw true try typeof uint ulong using var virtual void while yield`),
			slashComments: true, typeFirst: true,
			quotes:  []quote{textBlock.verbatim(), doubleQuote, singleQuote},
			special: (*lexer).csharpSpecial, triggers: "#$@",
			functions: (*parser).typedFunctions, imports: (*parser).pathImports,
			owners: words("class struct interface record"), modules: words("namespace"), public: words("public protected"),
		},
		Ruby: {
			keywords: words(`alias and begin break case class def do else elsif end ensure false for if in module next nil not or
				redo rescue retry return self super then true unless until when while yield`),
			hashComments: true, wordStart: "@$", regexps: true, endBlocks: true,
			quotes:  []quote{doubleQuote.long().with("#{"), singleQuote.long(), backQuote.with("#{")},
			special: (*lexer).rubySpecial, triggers: "\n<%?$:=_/",
			functions: (*parser).rubyFunctions, imports: (*parser).requires, bareCall: (*parser).rubyCall,
		},
		PHP: {
			keywords: words(`abstract as break case catch class const continue default do echo else elseif extends false final
				finally fn for foreach function if implements instanceof interface match namespace new null private protected
				public return static switch throw trait true try use while yield`),
			slashComments: true, hashComments: true, wordStart: "$", typeFirst: true, embedded: true,
			quotes:  []quote{doubleQuote.long(), singleQuote.long()},
			special: (*lexer).phpSpecial, triggers: "<?#",
			functions: (*parser).keywordFunctions, imports: (*parser).pathImports,
			declares: words("function"), owners: words("class trait interface enum"), modules: words("namespace if else"),
		},
		Kotlin: {
			keywords: words(`as break catch class continue do else false finally for fun if import in interface is null object
				package return super this throw true try typealias val var when while`),
			slashComments: true, nestedComments: true,
			quotes:  []quote{textBlock.verbatim().with("${"), doubleQuote.with("${"), singleQuote},
			special: (*lexer).quotedName, triggers: "`",
			functions: (*parser).keywordFunctions, imports: (*parser).pathImports, bareCall: (*parser).closureCall,
			declares: words("fun"), owners: words("class interface object"),
		},
		Swift: {
			keywords: words(`as async await break case catch class continue default defer do else enum extension false for func
				guard if import in init inout is let nil protocol repeat return self static struct super switch throw throws true
				try var where while`),
			slashComments: true, nestedComments: true, wordStart: "$",
			quotes:  []quote{textBlock.with(`\(`), doubleQuote.with(`\(`)},
			special: (*lexer).swiftSpecial, triggers: "#`",
			functions: (*parser).keywordFunctions, imports: (*parser).pathImports, bareCall: (*parser).closureCall,
			declares: words("func init"), owners: words("class struct enum extension actor protocol"), public: words("public open"),
		},
		Shell: {
			keywords: words("case do done elif else esac fi for function if in local return select then until while"),
			quotes:   []quote{doubleQuote.long().with("$("), singleQuote.long().verbatim(), backQuote.long()},
			special:  (*lexer).shellSpecial, triggers: shellTriggers(), wordy: true,
			functions: (*parser).shellFunctions, imports: (*parser).requires, bareCall: (*parser).shellCall,
		},
	}
	for _, s := range all {
		s.classify()
	}
	return all
})
