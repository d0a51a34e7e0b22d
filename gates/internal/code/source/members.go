package source

import "slices"

// memberModifiers may stand before the name of a field or a case.
var memberModifiers = []string{"pub", "public", "protected", "private", "readonly", "static", "declare", "case", "val", "var", "let"}

// members returns the tokens that name the fields, cases and bare method signatures of the type named at i.
func (f *File) members(name int) []int {
	p := parser{File: f, syntax: syntaxes()[f.Language]}
	if p.isAny(name-1, "const", "var", "let", "val", "static", "define") || f.Language == Ruby || p.syntax.typeFirst && !p.is(name-1, "enum") {
		return nil
	}
	from, to := p.typeBody(name)
	var names []int
	for i := from; i < to; i = p.After(i) {
		if i > from && !p.StartsLine(i) && !p.isAny(i-1, ";", ",") || f.Language == Python && p.Tokens[i].Column != p.Tokens[from].Column {
			continue
		}
		if p.syntax.typeFirst && p.is(i-1, ";") { // an enum's cases end here
			break
		}
		at := i
		for p.isAny(at, memberModifiers...) || p.is(at, "(") && p.is(at-1, "pub") {
			at = p.After(at)
		}
		if at < to && p.isName(at) && p.namesMember(at, p.is(name-1, "enum")) {
			names = append(names, at)
		}
	}
	return names
}

// typeBody returns the tokens inside the type named at i; none if it has no body.
func (p *parser) typeBody(name int) (from, to int) {
	end := p.lineAfter(name)
	if p.Language == Python {
		if !p.is(name-1, "class") {
			return 0, 0
		}
		return end, p.pythonBlockEnd(name-1, len(p.Tokens))
	}
	if p.is(end, "{") {
		end++
	}
	open := p.find(name, end, "{")
	if open == end || p.Language == Go && !slices.Contains([]string{"struct", "interface"}, p.at(open-1).Text) {
		return 0, 0
	}
	return open + 1, p.closing(open)
}

// namesMember tells a member's name from a type that stands in its place, as an embedded one does.
func (p *parser) namesMember(i int, inEnum bool) bool {
	switch {
	case inEnum:
		return p.StartsLine(i+1) || p.isAny(i+1, ",", "=", "(", "{", "}", ";")
	case p.Language == Go:
		return !p.StartsLine(i+1) && !p.isAny(i+1, ".", "}", "|")
	case p.Language == Python:
		return p.StartsLine(i) && p.isAny(i+1, ":", "=")
	}
	return p.isAny(i+1, ":", "?", "=", "(")
}
