package source

import "strings"

// typedFunctions reads the languages in which a type starts a function: C, C++, Java and C#.
// It splits a scope into declarations, and judges each one that has a body by its head.
func (p *parser) typedFunctions(in scope) {
	start := in.from
	for i := in.from; i < in.to; {
		next := p.After(i)
		switch p.Tokens[i].Text {
		case ";", "}":
			start = next
		case ":":
			if p.isAny(i-1, "public", "private", "protected", "slots", "signals") {
				start = next
			}
		case "=>":
			next = p.find(i, in.to, ";")
			p.typedFunction(span{start: start, from: i + 1, to: next, end: next}, in)
		case "{":
			if !p.initializesMember(start, i) {
				p.typedBlock(max(start, i-maxHead), i, in)
				start = next
			}
		}
		i = max(next, i+1)
	}
}

// initializesMember reports whether the brace is that of "Type() : member{value} {".
func (p *parser) initializesMember(start, open int) bool {
	if p.Language != C && p.Language != CPP || !p.isAny(p.After(open), ",", "{") || !p.isName(p.beforeAngles(open-1)) {
		return false
	}
	return p.find(max(start, open-maxHead), open, ":") < open
}

func (p *parser) typedBlock(start, open int, in scope) {
	if p.typedFunction(p.block(start, 0, open), in) {
		return
	}
	var decorators []string
	first := p.afterDecorators(start, &decorators)
	for i := first; i < open && !p.is(i, "="); i = max(p.After(i), p.afterAngles(i)) {
		word := p.Tokens[i].Text
		if !p.syntax.owners[word] && !p.syntax.modules[word] {
			continue
		}
		if p.find(i, p.find(i, open, "<"), "=") < p.find(i, open, "<") {
			return
		}
		inner := p.inside(in, open)
		inner.test = in.test || marksTest(decorators) || p.extendsTestCase(i, open)
		if p.syntax.owners[word] {
			inner.owner = p.className(i, open)
		}
		p.typedFunctions(inner)
		return
	}
	if p.Language == Java && p.find(first, open, "static", "->") == open { // an enum's constant
		p.typedFunctions(p.inside(in, open))
	}
}

// className passes over macros, as in "class API Name final : Base".
func (p *parser) className(keyword, open int) string {
	name := ""
	for i := keyword + 1; i < open && !p.isAny(i, ":", "<", "extends", "implements", "permits", "where", "final"); i = p.After(i) {
		if p.isName(i) {
			name = p.Tokens[i].Text
		}
	}
	return name
}

// typedHead finds the name and parameters in a head. Macros, in capitals, yield to any other name.
func (p *parser) typedHead(start, body int) (name, open int) {
	name = -1
	open = -1
	for i := p.afterDecorators(start, nil); i < body; i = p.afterDecorators(max(p.After(i), p.afterAngles(i)), nil) {
		switch word := p.Tokens[i].Text; {
		case word == "operator" && p.Language != Java && p.find(i+2, body, "(") < body:
			return i, p.find(i+2, body, "(")
		case word == "=", word == "namespace" && p.syntax.modules[word] && !p.is(i-1, "struct"),
			p.Language != C && p.Language != CPP && p.isName(i+1) && (p.syntax.owners[word] || word == "enum"):
			return -1, -1
		case open >= 0 && (word == ":" || word == "->" || word == "where" || word == "requires"):
			return name, open
		case word == "class", word == "struct", word == "enum", word == "template":
			if p.StartsLine(i) || word == "class" {
				name = -1
				open = -1 // what came before was a macro
			}
		case word == "(":
			before := p.beforeAngles(i - 1)
			if before >= start && p.isName(before) && !isAttribute(p.Tokens[before].Text) && p.prefers(before, name) {
				name = before
				open = i
			}
		}
	}
	if open >= 0 && p.isAny(name-1, "class", "struct", "enum", "union") {
		return -1, -1
	}
	return name, open
}

// prefers reports whether a later name in a head is likelier to be the function's than the earlier.
func (p *parser) prefers(later, earlier int) bool {
	return earlier < 0 || isMacro(p.Tokens[earlier].Text) && (!isMacro(p.Tokens[later].Text) || p.StartsLine(later)) ||
		!isMacro(p.Tokens[later].Text) && p.Tokens[later].Line > p.Tokens[earlier].Line && p.isWord(later-1)
}

func isMacro(name string) bool { return !strings.ContainsAny(name, "abcdefghijklmnopqrstuvwxyz") }

func isAttribute(name string) bool {
	switch name {
	case "__attribute__", "__attribute", "__declspec", "alignas", "constexpr", "noexcept", "throw", "decltype", "__acquires", "__releases", "__must_hold":
		return true
	}
	return false
}

// typedFunction records the function whose body is known, if its head is a function's.
func (p *parser) typedFunction(at span, in scope) bool {
	body := at.from - 1
	name, open := p.typedHead(max(at.start, body-maxHead), body)
	if name < 0 || p.Language == Java && (p.isAny(name-1, ",", "new") || name == p.afterDecorators(at.start, nil)) && !p.is(name, in.owner) { // or an enum's constant
		return false
	}
	at.name = name
	at.start = p.afterStrayMacros(max(at.start, body-maxHead), name)
	f := Function{Params: p.params(open)}
	first := name
	if p.is(name, "operator") {
		f.Name = p.spell(name, open)
	} else if p.is(name-1, "~") {
		f.Name = "~" + p.Tokens[name].Text
		first = name - 1
	}
	for p.isAny(first-1, "::", ".") && p.isName(p.beforeAngles(first-2)) && first-2 >= at.start {
		first = p.beforeAngles(first - 2)
		if f.Owner == "" {
			f.Owner = p.Tokens[first].Text
		}
	}
	if macro := p.Tokens[name].Text; first == at.start && in.owner == "" && isMacro(macro) {
		// TEST(Suite, Name) and its like: the last argument names the function.
		f.Test = strings.Contains(macro, "TEST") || macro == "SCENARIO"
		f.Name = Unquote(p.at(p.closing(open) - 1).Text)
		f.Params = nil
		f.Decorators = []string{macro}
	}
	p.describe(&f, at.start, first)
	if p.Language == C || p.Language == CPP {
		f.Exported = in.owner != "" || p.find(at.start, first, "static") == first
	}
	if p.find(open, body, "override") < body {
		f.Decorators = append(f.Decorators, "override")
	}
	f.Results = p.results(p.resultStart(at.start, first), first)
	p.add(f, at, in)
	return true
}

// afterStrayMacros passes over macro lines that have no semicolon and a gap below them.
func (p *parser) afterStrayMacros(start, name int) int {
	if p.Language != C && p.Language != CPP {
		return start
	}
	for i := start + 1; i <= name; i++ {
		if p.Tokens[i].Line > p.Tokens[i-1].Line+1 && (p.is(i-1, ")") || p.isName(i-1) && isMacro(p.Tokens[i-1].Text)) {
			start = i
		}
	}
	return start
}

// resultStart passes over what comes before a result type.
func (p *parser) resultStart(i, name int) int {
	for i < name {
		switch next := max(p.afterDecorators(i, nil), p.afterAngles(i)); {
		case next > i:
			i = next
		case p.isAny(i, modifiers...) && !p.isAny(i, "const", "enum"),
			p.isAny(i, "template", "virtual", "explicit", "constexpr", "friend", "synchronized", "native", "partial", "new", "implicit"):
			i++
		default:
			return i
		}
	}
	return name
}
