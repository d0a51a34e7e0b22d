package observability

import (
	"slices"
	"strings"
	"sync"

	"gitgm/gates/internal/code/language"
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

// namespaces may stand before a call without making it another.
var namespaces = []string{"std", "System", "Diagnostics", "window", "globalThis", "Kernel", "Swift"}

type pattern struct {
	words []string
	kind  callKind
}

// patterns indexes each language's calls by their first token.
var patterns = sync.OnceValue(func() map[*language.Language]map[string][]pattern {
	all := map[*language.Language]map[string][]pattern{}
	for _, lang := range language.All {
		byFirst := map[string][]pattern{}
		debug := lang.Debug
		for kind, list := range []string{breakpoint: debug.Breakpoint, dump: debug.Dump, plain: debug.Print, diagnostic: debug.Diagnostic} {
			for call := range strings.SplitSeq(list, ",") {
				if words := strings.Fields(call); len(words) > 0 {
					byFirst[words[0]] = append(byFirst[words[0]], pattern{words, callKind(kind)})
				}
			}
		}
		all[lang] = byFirst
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
		onNewDebugger := c.text(-1) == "." && c.text(-2) == ")" && c.name() == "set_trace" // Pdb().set_trace()
		return onNewDebugger || slices.Contains(namespaces, c.text(-2))
	}
	if slices.Contains([]string{"def", "func", "fun", "function", "new"}, c.text(-1)) || c.isShadowed() {
		return false
	}
	if c.text(len(c.words)-1) == "(" && c.file.Language.Debug.WholeStatement && c.file.StartsLine(c.at) {
		return c.file.StartsLine(c.file.After(c.at+len(c.words)-1)) || c.text(c.file.After(c.at+len(c.words)-1)-c.at) == ";"
	}
	return len(c.words) > 1 || c.isBareCall()
}

// isShadowed reports whether the file has a function, a parameter or an import of the call's name.
func (c call) isShadowed() bool {
	name := c.words[0]
	for _, f := range c.file.Functions {
		if f.Name == name && (f.Owner == "" || !c.file.Language.Debug.IgnoreMethods) {
			return true
		}
		isAround := f.Start <= c.at && c.at < f.BodyRange().To
		if isAround && slices.ContainsFunc(f.Params, func(p source.Param) bool { return p.Name == name }) {
			return true
		}
	}
	return name == "print" && slices.ContainsFunc(c.file.Imports, func(i source.Import) bool { return i.Name == name })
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
		from++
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
