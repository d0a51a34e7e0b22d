package source

import "strings"

// keywordFunctions reads the languages in which a keyword starts a function: Rust, PHP, Kotlin and Swift.
func (p *parser) keywordFunctions(in scope) {
	for i := in.from; i < in.to; {
		next := p.After(i)
		switch word := p.Tokens[i].Text; {
		case !p.isWord(i) || p.isAny(i-1, ".", "::", "->", "use"):
		case p.syntax.declares[word] && !p.is(i+1, "interface"):
			next = p.keywordFunction(i, in)
		case p.syntax.owners[word] && !p.isAny(i+1, "func", "var", "let"), p.syntax.modules[word]:
			next = p.keywordScope(i, in)
		}
		if p.is(i, "{") && (p.Language == Rust || p.Language == Kotlin) {
			p.keywordFunctions(p.inside(in, i)) // a macro such as cfg_if!, or an enum's constant
		}
		i = max(next, i+1)
	}
}

var modifiers = []string{
	"pub", "async", "unsafe", "const", "extern", "default", "public", "private", "protected", "internal", "fileprivate",
	"static", "final", "abstract", "open", "override", "inline", "suspend", "operator", "infix", "tailrec", "actual",
	"expect", "external", "data", "sealed", "enum", "inner", "companion", "mutating", "nonmutating", "convenience",
	"required", "class", "nonisolated", "dynamic", "readonly",
}

// keywordStart goes back from a keyword over modifiers and decorators.
func (p *parser) keywordStart(i int) int {
	const mostModifiers = 12
	for range mostModifiers {
		switch {
		case p.isAny(i-1, modifiers...), p.is(i-2, "extern") && p.at(i-1).Kind == String:
			i--
		case p.is(i-1, ")") && p.is(p.Partner(i-1)-1, "pub"):
			i = p.Partner(i-1) - 1
		case p.beforeDecorators(i) < i:
			i = p.beforeDecorators(i)
		default:
			return i
		}
	}
	return i
}

// headEnd returns the token that ends the head of a declaration: its brace, if it has one.
func (p *parser) headEnd(i, limit int) int {
	return p.skipHead(i, limit, func(i int) bool { return p.isAny(i, "{", ";", "=") || p.declaresAnother(i) })
}

// skipHead steps over a declaration's head, and the brackets in it, to where it ends.
func (p *parser) skipHead(i, limit int, ends func(int) bool) int {
	for steps := 0; i < limit && steps < maxHead && !ends(i); steps++ {
		i = max(p.After(i), p.afterAngles(i))
	}
	return i
}

// declaresAnother reports whether token i shows that a declaration with no body has ended.
func (p *parser) declaresAnother(i int) bool {
	word := p.Tokens[i].Text
	if p.Language == Rust || p.Language == PHP { // their types and names may hold such words
		return p.syntax.declares[word] && p.StartsLine(p.keywordStart(i))
	}
	declares := p.syntax.declares[word] || p.syntax.owners[word] || p.isAny(i, "val", "var", "let", "init", "typealias", "subscript")
	return declares && p.StartsLine(p.keywordStart(i))
}

func (p *parser) keywordScope(keyword int, in scope) (end int) {
	open := p.headEnd(keyword+1, in.to)
	if !p.is(open, "{") {
		return keyword + 1
	}
	start := p.keywordStart(keyword)
	inner := p.inside(in, open)
	var decorators []string
	p.afterDecorators(start, &decorators)
	inner.test = in.test || marksTest(decorators) || p.extendsTestCase(keyword, open)
	if p.syntax.owners[p.Tokens[keyword].Text] {
		name := p.afterAngles(keyword + 1)
		if target := p.find(name, p.find(name, open, "where"), "for"); p.is(target, "for") && !p.is(target+1, "<") {
			name = target + 1
			inner.override = true
		}
		for name < open && !p.isName(name) && p.Language == Rust {
			name++
		}
		if p.isName(name) {
			inner.owner = p.Tokens[p.dotted(name)-1].Text
		}
		inner.exported = inner.override || p.isAny(keyword, "trait", "extension", "protocol") && p.isPublic(start, keyword)
	}
	p.keywordFunctions(inner)
	return p.After(open)
}

// extendsTestCase reports whether the head of a class names a test framework's base class.
func (p *parser) extendsTestCase(from, to int) bool {
	for i := from + 2; i < to; i = p.After(i) {
		if strings.HasSuffix(p.Tokens[i].Text, "TestCase") && p.isAny(i-1, "extends", ":", `\`, ".") {
			return true
		}
	}
	return false
}

// isPublic reads the modifiers between from and to.
func (p *parser) isPublic(from, to int) bool {
	for i := from; i < to; i = p.After(i) {
		if p.syntax.public[p.Tokens[i].Text] {
			return true
		}
	}
	return p.syntax.public == nil && p.find(from, to, "private", "internal") == to
}

func (p *parser) keywordFunction(keyword int, in scope) (end int) {
	body := p.headEnd(keyword+1, in.to)
	open := p.afterAngles(keyword + 1)
	for open < body && (!p.is(open, "(") || p.is(p.After(open), ".")) {
		open = max(p.After(open), p.afterAngles(open))
	}
	name := p.beforeAngles(open - 1)
	if p.is(keyword, "init") {
		name = keyword
	}
	if open >= body || !p.isAny(body, "{", "=") || name == keyword && !p.is(keyword, "init") {
		return keyword + 1
	}
	start := p.keywordStart(keyword)
	at := p.block(start, name, body)
	if p.is(body, "=") {
		at.from = body + 1
		at.to = p.expressionEnd(body+1, in.to)
		at.end = at.to
	}
	f := Function{Name: strings.Trim(p.Tokens[name].Text, "`"), Params: p.params(open)}
	if p.is(name-1, ".") || p.is(name-1, "?.") { // an extension: fun String.shout()
		f.Owner = p.at(p.beforeAngles(name - 2)).Text
	}
	if arrow := p.find(p.After(open), p.find(open, body, "where"), "->", ":"); p.isAny(arrow, "->", ":") {
		f.Results = p.results(arrow+1, p.find(arrow, body, "where"))
	}
	p.describe(&f, start, keyword)
	f.Exported = f.Exported || in.exported && p.find(start, keyword, "private", "fileprivate") == keyword
	p.add(f, at, in)
	return at.end
}

// describe reads the decorators and modifiers between from and to.
func (p *parser) describe(f *Function, from, to int) {
	for i := from; i < to; i = p.After(i) {
		i = p.afterDecorators(i, &f.Decorators)
		if i < to && p.is(i, "override") {
			f.Decorators = append(f.Decorators, "override")
		}
	}
	f.Exported = p.isPublic(from, to)
}
