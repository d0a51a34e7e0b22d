package observability

import (
	"slices"
	"strings"
	"sync"

	"gitgm/gates/internal/code/source"
)

// callKind says how much a call gives away by its name alone.
type callKind int

const (
	breakpoint callKind = iota // it stops the program
	dump                       // it exists for debugging
	plain                      // it prints, for a user or for debugging
	diagnostic                 // it prints, and is mostly meant to stay
)

// calls lists each language's calls by kind, with a comma between calls and a space between tokens.
var calls = map[source.Language]map[callKind]string{
	source.Go: {
		breakpoint: "runtime . Breakpoint (",
		dump:       "println (, print (, spew . Dump (, spew . Printf (, pp . Println (, pp . Print (, pretty . Println (, litter . Dump (, q . Q (",
		plain:      "fmt . Println (, fmt . Printf (, fmt . Print (",
		diagnostic: "fmt . Fprintln ( os . Stderr, fmt . Fprintf ( os . Stderr, fmt . Fprintln ( os . Stdout, fmt . Fprintf ( os . Stdout, log . Println (, log . Printf (, log . Print (",
	},
	source.JavaScript: scriptCalls,
	source.TypeScript: scriptCalls,
	source.Python: {
		breakpoint: "breakpoint (, pdb . set_trace (, ipdb . set_trace (, pudb . set_trace (, set_trace (, debugpy . breakpoint (, IPython . embed (",
		dump:       "ic (",
		plain:      "print (, pprint (, pprint . pprint (, pprint . pp (, traceback . print_exc ( ), traceback . print_stack ( )",
		diagnostic: "sys . stderr . write (, sys . stdout . write (",
	},
	source.Rust: {dump: "dbg !", plain: "println !, print !", diagnostic: "eprintln !, eprint !"},
	source.Java: {
		dump:       "Thread . dumpStack (",
		plain:      "System . out . println (, System . out . print (, System . out . printf (, . printStackTrace ( )",
		diagnostic: "System . err . println (, System . err . printf (",
	},
	source.Kotlin: {
		plain:      "println (, print (, System . out . println (, . printStackTrace ( )",
		diagnostic: "System . err . println (",
	},
	source.CSharp: {
		breakpoint: "Debugger . Break (, Debugger . Launch (",
		plain:      "Console . WriteLine (, Console . Write (",
		diagnostic: "Console . Error . WriteLine (, Debug . WriteLine (",
	},
	source.C:   cCalls,
	source.CPP: cCalls,
	source.Ruby: {
		breakpoint: "binding . pry, binding . irb, binding . break, byebug, debugger",
		dump:       "p, pp, ap",
		plain:      "puts, print",
		diagnostic: "warn, $stderr . puts, STDERR . puts, $stdout . puts",
	},
	source.PHP: {
		breakpoint: "xdebug_break (",
		dump:       "var_dump (, print_r (, dd (, dump (, debug_print_backtrace (, debug_zval_dump (",
		diagnostic: "echo, print, printf (, error_log (",
	},
	source.Swift: {breakpoint: "raise ( SIGTRAP", dump: "debugPrint (, dump (", plain: "print (", diagnostic: "NSLog ("},
	source.Shell: {diagnostic: "echo, printf"},
}

var (
	scriptCalls = map[callKind]string{
		breakpoint: "debugger",
		plain:      "console . log (, console . debug (, console . dir (, console . trace (, console . table (, console . log )",
		diagnostic: "console . info (, console . warn (, console . error (, process . stdout . write (, process . stderr . write (",
	}
	cCalls = map[callKind]string{
		breakpoint: "__debugbreak (, __builtin_debugtrap (, raise ( SIGTRAP",
		plain:      "printf (, puts (, cout <<",
		diagnostic: "fprintf ( stderr, cerr <<",
	}
)

// namespaces may stand before a call without making it another.
var namespaces = []string{"std", "System", "Diagnostics", "window", "globalThis", "Kernel", "Swift"}

type pattern struct {
	words []string
	kind  callKind
}

// patterns indexes the calls by their first token.
var patterns = sync.OnceValue(func() map[source.Language]map[string][]pattern {
	all := map[source.Language]map[string][]pattern{}
	for language, kinds := range calls {
		all[language] = map[string][]pattern{}
		for kind, list := range kinds {
			for call := range strings.SplitSeq(list, ",") {
				words := strings.Fields(call)
				all[language][words[0]] = append(all[language][words[0]], pattern{words, kind})
			}
		}
	}
	return all
})

// call is one use of a printing or stopping call.
type call struct {
	pattern
	file      *source.File
	at        int // index of its first token
	arguments []source.Token
}

func (c call) line() int { return int(c.file.Tokens[c.at].Line) }

func (c call) name() string {
	name, _, _ := strings.Cut(strings.Join(c.words, ""), "(")
	return strings.Trim(name, ".<)")
}

// key is the same for a call that was only moved, wrapped or quoted otherwise.
func (c call) key() string {
	key := c.name()
	for _, token := range c.arguments {
		if token.Kind != source.Operator {
			key += " " + source.Unquote(token.Text)
		}
	}
	return key
}

func callsIn(file *source.File) []call {
	if file == nil {
		return nil
	}
	var found []call
	byFirst := patterns()[file.Language]
	for i, token := range file.Tokens {
		for _, p := range byFirst[token.Text] {
			next := file.Tokens[i:min(len(file.Tokens), i+len(p.words))]
			if !slices.EqualFunc(next, p.words, func(t source.Token, word string) bool { return t.Text == word }) {
				continue
			}
			if c := (call{pattern: p, file: file, at: i}); c.isTheBuiltIn() {
				c.arguments = c.readArguments()
				found = append(found, c)
			}
		}
	}
	return found
}

func (c call) text(offset int) string {
	if i := c.at + offset; i >= 0 && i < len(c.file.Tokens) {
		return c.file.Tokens[i].Text
	}
	return ""
}

// isTheBuiltIn rules out a method, a variable or a function of the file's own that has the same name.
func (c call) isTheBuiltIn() bool {
	if c.words[0] == "." {
		return true
	}
	if c.text(len(c.words)-1) == ")" && c.words[0] == "console" { // as a callback, and not as some logger's sink
		return slices.Contains([]string{"then", "forEach", "subscribe", "tap"}, c.text(-2))
	}
	if slices.Contains([]string{".", "?.", "&.", "->", "::"}, c.text(-1)) {
		return slices.Contains(namespaces, c.text(-2)) || c.text(-1) == "." && c.text(-2) == ")" && c.name() == "set_trace"
	}
	if slices.Contains([]string{"def", "func", "fun", "function", "new"}, c.text(-1)) || c.isShadowed() {
		return false
	}
	if c.text(len(c.words)-1) == "(" && c.file.Language == source.Go && c.file.StartsLine(c.at) {
		return c.file.StartsLine(c.file.After(c.at+len(c.words)-1)) || c.text(c.file.After(c.at+len(c.words)-1)-c.at) == ";"
	}
	return len(c.words) > 1 || c.isBareCall()
}

func (c call) isShadowed() bool {
	name := c.words[0]
	return slices.ContainsFunc(c.file.Functions, func(f source.Function) bool {
		return f.Name == name && (f.Owner == "" || c.file.Language != source.Python && c.file.Language != source.Go && c.file.Language != source.PHP) ||
			f.Start <= c.at && c.at < f.BodyRange().To && slices.ContainsFunc(f.Params, func(p source.Param) bool { return p.Name == name })
	}) || name == "print" && slices.ContainsFunc(c.file.Imports, func(i source.Import) bool { return i.Name == name })
}

// isBareCall tells the statement "p user" from the variable in "p = 1" or "p.name".
func (c call) isBareCall() bool {
	if !c.file.StartsLine(c.at) && !slices.Contains([]string{";", "{", ")", "then", "do", "else", "&&", "||"}, c.text(-1)) {
		return false
	}
	if c.file.StartsLine(c.at+1) || slices.Contains([]string{";", "}", "if", "unless"}, c.text(1)) {
		return c.kind == breakpoint
	}
	return c.kind != breakpoint && (c.file.Tokens[c.at+1].Kind != source.Operator || c.text(1) == "(")
}

// readArguments returns what is in the call's brackets, or else the rest of its statement.
func (c call) readArguments() []source.Token {
	tokens := c.file.Tokens
	from := c.at + len(c.words)
	open := c.at + slices.Index(c.words, "(")
	if open < c.at && c.text(len(c.words)) == "(" {
		open = from
		from = from + 1
	}
	if open >= c.at {
		return tokens[from:max(from, c.file.After(open)-1)]
	}
	end := from
	for !c.file.StartsLine(end) && tokens[end].Text != ";" {
		end++
	}
	return tokens[from:end]
}
