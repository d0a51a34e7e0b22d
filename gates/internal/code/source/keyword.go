package source

import "strings"

// keywordReader reads the languages in which a keyword starts a function, such as Rust and Swift.
type keywordReader reader

func readKeywordFirst(shared *reader, all scope) {
	r := (*keywordReader)(shared)
	importReader{r.cursor}.pathImports()
	r.functions(all)
}

// functions finds those of a scope, and of the types and blocks in it.
func (r *keywordReader) functions(in scope) {
	for i := in.from; i < in.to; {
		next := r.After(i)
		switch word := r.Tokens[i].Text; {
		case !r.isWord(i) || r.isAny(i-1, ".", "::", "->", "use"):
		case r.syntax.functionWords[word] && !r.is(i+1, "interface"):
			next = r.function(i, in)
		case r.syntax.typeWords[word] && !r.isAny(i+1, "func", "var", "let"), r.syntax.blockWords[word]:
			next = r.container(i, in)
		}
		if r.is(i, "{") && r.syntax.FunctionsInBraces {
			r.functions(r.inside(in, i)) // a macro such as cfg_if!, or an enum's constant
		}
		i = max(next, i+1)
	}
}

// declarationStart goes back from a keyword over modifiers and decorators.
func (r *keywordReader) declarationStart(i int) int {
	const mostModifiers = 12
	for range mostModifiers {
		switch {
		case r.isAny(i-1, modifiers...), r.is(i-2, "extern") && r.at(i-1).Kind == String:
			i--
		case r.is(i-1, ")") && r.is(r.Partner(i-1)-1, "pub"):
			i = r.Partner(i-1) - 1
		case r.head.beforeDecorators(i) < i:
			i = r.head.beforeDecorators(i)
		default:
			return i
		}
	}
	return i
}

// headEnd returns the token that ends the head of a declaration: its brace, if it has one.
func (r *keywordReader) headEnd(i, limit int) int {
	return r.skipHead(i, limit, func(i int) bool { return r.isAny(i, "{", ";", "=") || r.declaresAnother(i) })
}

// declaresAnother reports whether token i shows that a declaration with no body has ended.
func (r *keywordReader) declaresAnother(i int) bool {
	word := r.Tokens[i].Text
	if !r.syntax.NoSemicolons { // then types and names may hold the other words
		return r.syntax.functionWords[word] && r.StartsLine(r.declarationStart(i))
	}
	declares := r.syntax.functionWords[word] || r.syntax.typeWords[word] || r.isAny(i, "val", "var", "let", "init", "typealias", "subscript")
	return declares && r.StartsLine(r.declarationStart(i))
}

func (r *keywordReader) container(keyword int, in scope) (end int) {
	open := r.headEnd(keyword+1, in.to)
	if !r.is(open, "{") {
		return keyword + 1
	}
	start := r.declarationStart(keyword)
	inner := r.inside(in, open)
	var decorators []string
	r.head.afterDecorators(start, &decorators)
	inner.test = in.test || marksTest(decorators) || r.head.extendsTestCase(keyword, open)
	if r.syntax.typeWords[r.Tokens[keyword].Text] {
		name := r.afterAngles(keyword + 1)
		if target := r.find(name, r.find(name, open, "where"), "for"); r.is(target, "for") && !r.is(target+1, "<") {
			name = target + 1
			inner.override = true
		}
		for r.syntax.Borrows && name < open && !r.isName(name) { // impl &'a Name
			name++
		}
		if r.isName(name) {
			inner.owner = r.Tokens[r.dotted(name)-1].Text
		}
		inner.exported = inner.override || r.isAny(keyword, "trait", "extension", "protocol") && r.head.isPublic(start, keyword)
	}
	r.functions(inner)
	return r.After(open)
}

func (r *keywordReader) function(keyword int, in scope) (end int) {
	body := r.headEnd(keyword+1, in.to)
	open := r.afterAngles(keyword + 1)
	for open < body && (!r.is(open, "(") || r.is(r.After(open), ".")) {
		open = max(r.After(open), r.afterAngles(open))
	}
	name := r.beforeAngles(open - 1)
	if r.is(keyword, "init") {
		name = keyword
	}
	isAnonymous := name == keyword && !r.is(keyword, "init")
	if open >= body || !r.isAny(body, "{", "=") || isAnonymous {
		return keyword + 1
	}
	start := r.declarationStart(keyword)
	at := r.block(start, name, body)
	if r.is(body, "=") {
		at.from = body + 1
		at.to = r.expressionEnd(body+1, in.to)
		at.end = at.to
	}
	f := Function{Name: strings.Trim(r.Tokens[name].Text, "`"), Params: r.head.params(open)}
	if r.is(name-1, ".") || r.is(name-1, "?.") { // an extension: fun String.shout()
		f.Owner = r.at(r.beforeAngles(name - 2)).Text
	}
	if arrow := r.find(r.After(open), r.find(open, body, "where"), "->", ":"); r.isAny(arrow, "->", ":") {
		f.Results = r.head.results(arrow+1, r.find(arrow, body, "where"))
	}
	r.head.describe(&f, start, keyword)
	f.Exported = f.Exported || in.exported && r.find(start, keyword, "private", "fileprivate") == keyword
	r.found.add(f, at, in)
	return at.end
}
