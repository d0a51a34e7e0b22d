package source

import (
	"slices"

	"gitgm/gates/internal/code/language"
)

// memberModifiers may stand before the name of a field or a case.
var memberModifiers = []string{"pub", "public", "protected", "private", "readonly", "static", "declare", "case", "val", "var", "let"}

// members returns the tokens that name the fields, cases and bare method signatures of the type named at i.
func (r nameReader) members(name int) []int {
	isValue := r.isAny(name-1, "const", "var", "let", "val", "static", "define")
	typesLeadFields := r.syntax.TypeBeforeName && !r.is(name-1, "enum")
	if isValue || r.syntax.endBlocks || typesLeadFields {
		return nil
	}
	from, to := r.typeBody(name)
	var names []int
	for i := from; i < to; i = r.After(i) {
		startsMember := i == from || r.StartsLine(i) || r.isAny(i-1, ";", ",")
		isNested := r.syntax.Grammar == language.PythonGrammar && r.Tokens[i].Column != r.Tokens[from].Column
		if !startsMember || isNested {
			continue
		}
		if r.syntax.TypeBeforeName && r.is(i-1, ";") { // an enum's cases end here
			break
		}
		at := i
		for r.isAny(at, memberModifiers...) || r.is(at, "(") && r.is(at-1, "pub") {
			at = r.After(at)
		}
		if at < to && r.isName(at) && r.namesMember(at, r.is(name-1, "enum")) {
			names = append(names, at)
		}
	}
	return names
}

// typeBody returns the tokens inside the type named at i; none if it has no body.
func (r nameReader) typeBody(name int) (from, to int) {
	end := r.lineAfter(name)
	if r.syntax.Grammar == language.PythonGrammar {
		if !r.is(name-1, "class") {
			return 0, 0
		}
		return end, r.indentedEnd(name-1, len(r.Tokens))
	}
	if r.is(end, "{") {
		end++
	}
	open := r.find(name, end, "{")
	if open == end || r.syntax.Grammar == language.GoGrammar && !slices.Contains([]string{"struct", "interface"}, r.at(open-1).Text) {
		return 0, 0
	}
	return open + 1, r.closing(open)
}

// namesMember tells a member's name from a type that stands in its place, as an embedded one does.
func (r nameReader) namesMember(i int, inEnum bool) bool {
	switch {
	case inEnum:
		return r.StartsLine(i+1) || r.isAny(i+1, ",", "=", "(", "{", "}", ";")
	case r.syntax.Grammar == language.GoGrammar:
		return !r.StartsLine(i+1) && !r.isAny(i+1, ".", "}", "|")
	case r.syntax.Grammar == language.PythonGrammar:
		return r.StartsLine(i) && r.isAny(i+1, ":", "=")
	}
	return r.isAny(i+1, ":", "?", "=", "(")
}
