package language

// Ruby includes Rake's tasks.
var Ruby = &Language{
	Name:  "ruby",
	Files: Files{Extensions: []string{".rb", ".rake"}, Interpreters: []string{"ruby"}, ScriptExtensions: []string{".rake"}},
	Syntax: Syntax{
		Grammar: RubyGrammar,
		Keywords: `alias and begin break case class def do else elsif end ensure false for if in module next nil not or
			redo rescue retry return self super then true unless until when while yield`,
		HashComments: true, Sigils: "@$", Literals: RubyLiterals,
		Quotes: []Quote{DoubleQuote.Long().WithCode("#{"), SingleQuote.Long(), BackQuote.WithCode("#{")},
	},
	Functions: Functions{Untyped: true},
	Modules:   Modules{Paths: FilePath},
	Tests:     Tests{Files: []TestFile{{Suffix: ".rb", Folder: "spec"}}},
	Names: Names{
		ByName: true, Self: "self", Constructor: "initialize", Extensible: true,
		Universal: `new initialize to_s inspect hash eql? dup clone freeze class send tap then nil? is_a? respond_to?
			puts print warn raise format open require`,
		Hooks: "method_missing const_missing define_method define_singleton_method class_eval module_eval const_set",
	},
	Debug: Debug{
		Breakpoint: "binding . pry, binding . irb, binding . break, byebug, debugger",
		Dump:       "p, pp, ap",
		Print:      "puts, print",
		Diagnostic: "warn, $stderr . puts, STDERR . puts, $stdout . puts",
	},
	Stubs: Stubs{ThrowDeclares: true},
}
