package source

import "strings"

// typedReader reads the languages in which a type starts a function, such as C and Java.
type typedReader reader

func readTypeFirst(shared *reader, all scope) {
	r := (*typedReader)(shared)
	if r.syntax.Preprocessor {
		importReader{r.cursor}.includes()
	} else {
		importReader{r.cursor}.pathImports()
	}
	r.functions(all)
}

// functions splits a scope into declarations, and judges each one that has a body by its head.
func (r *typedReader) functions(in scope) {
	start := in.from
	for i := in.from; i < in.to; {
		next := r.After(i)
		switch r.Tokens[i].Text {
		case ";", "}":
			start = next
		case ":":
			if r.isAny(i-1, "public", "private", "protected", "slots", "signals") {
				start = next
			}
		case "=>":
			next = r.find(i, in.to, ";")
			r.function(span{start: start, from: i + 1, to: next, end: next}, in)
		case "{":
			if !r.initializesMember(start, i) {
				r.braces(max(start, i-maxHead), i, in)
				start = next
			}
		}
		i = max(next, i+1)
	}
}

// initializesMember reports whether the brace is that of "Type() : member{value} {".
func (r *typedReader) initializesMember(start, open int) bool {
	if !r.syntax.Preprocessor || !r.isAny(r.After(open), ",", "{") || !r.isName(r.beforeAngles(open-1)) {
		return false
	}
	return r.find(max(start, open-maxHead), open, ":") < open
}

func (r *typedReader) braces(start, open int, in scope) {
	if r.function(r.block(start, 0, open), in) {
		return
	}
	var decorators []string
	first := r.head.afterDecorators(start, &decorators)
	for i := first; i < open && !r.is(i, "="); i = max(r.After(i), r.afterAngles(i)) {
		word := r.Tokens[i].Text
		if !r.syntax.typeWords[word] && !r.syntax.blockWords[word] {
			continue
		}
		if r.find(i, r.find(i, open, "<"), "=") < r.find(i, open, "<") {
			return
		}
		inner := r.inside(in, open)
		inner.test = in.test || marksTest(decorators) || r.head.extendsTestCase(i, open)
		if r.syntax.typeWords[word] {
			inner.owner = r.className(i, open)
		}
		r.functions(inner)
		return
	}
	if r.syntax.FunctionsInBraces && r.find(first, open, "static", "->") == open { // an enum's constant
		r.functions(r.inside(in, open))
	}
}

// className passes over macros, as in "class API Name final : Base".
func (r *typedReader) className(keyword, open int) string {
	name := ""
	for i := keyword + 1; i < open && !r.isAny(i, ":", "<", "extends", "implements", "permits", "where", "final"); i = r.After(i) {
		if r.isName(i) {
			name = r.Tokens[i].Text
		}
	}
	return name
}

// nameAndParams finds the name and parameters in a head. Macros, in capitals, yield to any other name.
func (r *typedReader) nameAndParams(start, body int) (name, open int) {
	name = -1
	open = -1
	for i := r.head.afterDecorators(start, nil); i < body; i = r.head.afterDecorators(max(r.After(i), r.afterAngles(i)), nil) {
		switch word := r.Tokens[i].Text; {
		case word == "operator" && r.syntax.OperatorFunctions && r.find(i+2, body, "(") < body:
			return i, r.find(i+2, body, "(")
		case word == "=", word == "namespace" && r.syntax.blockWords[word] && !r.is(i-1, "struct"),
			r.declaresType(i):
			return -1, -1
		case open >= 0 && r.isAny(i, ":", "->", "where", "requires"):
			return name, open
		case word == "class", word == "struct", word == "enum", word == "template":
			if r.StartsLine(i) || word == "class" {
				name = -1
				open = -1 // what came before was a macro
			}
		case word == "(":
			before := r.beforeAngles(i - 1)
			mayBeName := before >= start && r.isName(before) && !isAttribute(r.Tokens[before].Text)
			if mayBeName && r.prefers(before, name) {
				name = before
				open = i
			}
		}
	}
	if open >= 0 && r.isAny(name-1, "class", "struct", "enum", "union") {
		return -1, -1
	}
	return name, open
}

// prefers reports whether a later name in a head is likelier to be the function's than the earlier.
func (r *typedReader) prefers(later, earlier int) bool {
	if earlier < 0 {
		return true
	}
	afterMacro := isMacro(r.Tokens[earlier].Text)
	if isMacro(r.Tokens[later].Text) {
		return afterMacro && r.StartsLine(later)
	}
	afterType := r.Tokens[later].Line > r.Tokens[earlier].Line && r.isWord(later-1)
	return afterMacro || afterType
}

func isMacro(name string) bool { return !strings.ContainsAny(name, "abcdefghijklmnopqrstuvwxyz") }

func isAttribute(name string) bool {
	switch name {
	case "__attribute__", "__attribute", "__declspec", "alignas", "constexpr", "noexcept", "throw", "decltype", "__acquires", "__releases", "__must_hold":
		return true
	}
	return false
}

// function records the function whose body is known, if its head is a function's.
func (r *typedReader) function(at span, in scope) bool {
	body := at.from - 1
	name, open := r.nameAndParams(max(at.start, body-maxHead), body)
	if name < 0 || r.syntax.FunctionsInBraces && r.makesValue(at.start, name, in) {
		return false
	}
	at.name = name
	at.start = r.afterStrayMacros(max(at.start, body-maxHead), name)
	f := Function{Params: r.head.params(open)}
	first := name
	if r.is(name, "operator") {
		f.Name = r.spell(name, open)
	} else if r.is(name-1, "~") {
		f.Name = "~" + r.Tokens[name].Text
		first = name - 1
	}
	for r.isAny(first-1, "::", ".") && r.isName(r.beforeAngles(first-2)) && first-2 >= at.start {
		first = r.beforeAngles(first - 2)
		if f.Owner == "" {
			f.Owner = r.Tokens[first].Text
		}
	}
	if macro := r.Tokens[name].Text; first == at.start && in.owner == "" && isMacro(macro) {
		// TEST(Suite, Name) and its like: the last argument names the function.
		f.Test = strings.Contains(macro, "TEST") || macro == "SCENARIO"
		f.Name = Unquote(r.at(r.closing(open) - 1).Text)
		f.Params = nil
		f.Decorators = []string{macro}
	}
	r.head.describe(&f, at.start, first)
	if r.syntax.Preprocessor {
		f.Exported = in.owner != "" || r.find(at.start, first, "static") == first
	}
	if r.find(open, body, "override") < body {
		f.Decorators = append(f.Decorators, overrideMark)
	}
	f.Results = r.head.results(r.resultStart(at.start, first), first)
	r.found.add(f, at, in)
	return true
}

// afterStrayMacros passes over macro lines that have no semicolon and a gap below them.
func (r *typedReader) afterStrayMacros(start, name int) int {
	if !r.syntax.Preprocessor {
		return start
	}
	for i := start + 1; i <= name; i++ {
		afterGap := r.Tokens[i].Line > r.Tokens[i-1].Line+1
		afterMacro := r.is(i-1, ")") || r.isName(i-1) && isMacro(r.Tokens[i-1].Text)
		if afterGap && afterMacro {
			start = i
		}
	}
	return start
}

// resultStart passes over what comes before a result type.
func (r *typedReader) resultStart(i, name int) int {
	for i < name {
		switch next := max(r.head.afterDecorators(i, nil), r.afterAngles(i)); {
		case next > i:
			i = next
		case r.isAny(i, modifiers...) && !r.isAny(i, "const", "enum"),
			r.isAny(i, "template", "virtual", "explicit", "constexpr", "friend", "synchronized", "native", "partial", "new", "implicit"):
			i++
		default:
			return i
		}
	}
	return name
}

// declaresType spots "record Name". In C such a word may start a function's result instead.
func (r *typedReader) declaresType(i int) bool {
	word := r.Tokens[i].Text
	isTypeWord := r.syntax.typeWords[word] || word == "enum"
	return isTypeWord && !r.syntax.Preprocessor && r.isName(i+1)
}

// makesValue tells "new Name() {" and an enum's constant from a function or a constructor.
func (r *typedReader) makesValue(start, name int, in scope) bool {
	hasNoResult := r.isAny(name-1, ",", "new") || name == r.head.afterDecorators(start, nil)
	return hasNoResult && !r.is(name, in.owner)
}
