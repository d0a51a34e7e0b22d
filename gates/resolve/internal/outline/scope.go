package outline

import (
	"slices"
	"strings"

	"gitgm/gates/internal/code/language"
	"gitgm/gates/internal/code/source"
)

// scope says what the entries of a group can be.
type scope int

const (
	positions    scope = iota // arguments, parameters, and lists whose order matters
	statements                // a function's body
	file                      // declarations and imports
	members                   // the body of a class, struct, interface or module
	variants                  // the body of an enum whose members have no number unless they state one
	counted                   // the body of an enum that counts its members
	imported                  // the names in an import, or Go's import ( )
	specs                     // Go's const ( ), var ( ) and type ( )
	keys                      // an object or a map
	elements                  // a list, which may have keys too
	alternatives              // the members of a union, each after its |
	settings                  // TOML's key = value
)

// groups finds the groups in the entry that a range of tokens makes.
func (c *code) groups(outer group, from, to int) []group {
	head := c.afterDecorators(outer, from)
	var groups []group
	for i := from; i < head; i = c.After(i) {
		if rows, ok := c.testRows(from, i); ok {
			groups = append(groups, rows)
		}
	}
	for i := head; i < to; i = c.After(i) {
		if union, ok := c.union(head, i, to); ok {
			return append(groups, union)
		}
		if rows, ok := c.testRows(head, i); ok {
			groups = append(groups, rows)
			continue
		}
		if c.Language == language.Python && !c.isData {
			if rest, ok := c.pythonGroup(outer, head, i, to); ok {
				return append(groups, rest)
			}
		}
		if c.Partner(i) > i && c.Partner(i) < to {
			groups = append(groups, c.bracketed(outer, head, i, to))
		}
	}
	return groups
}

// testRows is the list in parametrize("a", [ ]) or it.each([ ]), if that call's bracket is at a token.
func (c *code) testRows(head, open int) (group, bool) {
	if c.word(open) != "(" || c.Partner(open) < open {
		return group{}, false
	}
	end := c.Partner(open)
	list := end
	switch {
	case c.word(open-1) == "each" && testWords.Has(c.word(head)):
		list = open + 1
	case c.word(open-1) == "parametrize" && c.find(open+1, end, "ids") == end: // ids go with the rows by their place
		list = c.find(open+1, end, ",") + 1
	}
	if list >= end || c.word(list) != "[" || c.Partner(list) < list {
		return group{}, false
	}
	return c.groupAt(list, elements), true
}

// union is what follows the = of a TypeScript type, if each member starts a line with |.
func (c *code) union(head, equals, to int) (group, bool) {
	if c.word(equals) != "=" || c.word(equals+1) != "|" || c.word(c.afterModifiers(head, to)) != "type" {
		return group{}, false
	}
	if c.word(to-1) == ";" {
		to--
	}
	isConditional := c.find(equals, to, "extends") < to
	members := group{scope: alternatives, from: equals + 1, to: to, start: c.endOf(equals), end: c.endOf(to - 1)}
	return members, equals+1 < to && c.StartsLine(equals+1) && !isConditional
}

// pythonGroup is a group with no brackets that starts after token i: an indented block, or the names of an import.
func (c *code) pythonGroup(outer group, head, i, to int) (group, bool) {
	if i+1 >= to {
		return group{}, false
	}
	rest := group{from: i + 1, to: to, start: c.endOf(i), end: c.endOf(to - 1)}
	if c.word(head) == "from" && c.word(i) == "import" && c.word(i+1) != "(" {
		rest.scope = imported
		rest.commas = true
		return rest, true
	}
	rest.scope = statements
	if c.word(head) == "class" {
		rest.scope = members
		rest.fieldsByName = slices.ContainsFunc(c.Tokens[head:i], func(t source.Token) bool { return byNameClasses.Has(t.Text) })
	}
	if c.word(head) == "if" && c.word(i-1) == "TYPE_CHECKING" {
		rest.scope = file
	}
	return rest, c.word(i) == ":" && c.StartsLine(i+1) && !outer.commas
}

// bracketed tells what a bracket opens, by the words of its entry.
func (c *code) bracketed(outer group, head, open, to int) group {
	g := c.groupAt(open, positions)
	bracket := c.word(open)
	before := ""
	if open > head {
		before = c.word(open - 1)
	}
	switch {
	case c.Language == language.Go && bracket == "(" && open == head+1 && goGroupWords.Has(before):
		g.commas = false
		g.scope = c.goGroupScope(before, g)
	case outer.scope == imported || c.isImport(outer, head, to):
		g.scope = imported
	case bracket == "{":
		g.scope, g.commas = c.braces(outer, head, open)
	case bracket == "[" && c.opensList(outer, head, open), bracket == "(" && c.opensConstantTuple(head, open):
		g.scope = c.listScope(head, open)
	case bracket != "(" && bracket != "[": // Ruby's blocks, which "end" closes
		g = c.wordBlock(g, open)
	}
	return g
}

// wordBlock starts a block's entries on the line after its opening word.
func (c *code) wordBlock(g group, open int) group {
	g.commas = false
	g.scope = statements
	if typeWords.Has(c.word(open)) {
		g.scope = members
	}
	for g.from < g.to && !c.StartsLine(g.from) {
		g.from = c.After(g.from)
	}
	g.from = min(g.from, g.to)
	g.start = c.endOf(g.from - 1)
	return g
}

func (c *code) braces(outer group, head, open int) (_ scope, commas bool) {
	end := c.Partner(open)
	before := c.word(open - 1)
	keyword := c.word(c.afterModifiers(head, open))
	hasSemicolons := c.find(open+1, end, ";") < end
	hasCommas := !hasSemicolons && c.startsWithComma(open+1, end)
	isValue := open == head && (outer.commas || c.isData) || open > head && beforeValue.Has(before)
	switch {
	case c.isData:
		return keys, true
	case c.Language == language.Go:
		return c.goBraces(head, open, isValue)
	case c.find(head, open, "enum") < open:
		return c.enumScope(outer, head), !c.Language.Syntax.NoSemicolons || hasCommas
	case c.Language == language.Rust && keyword == "struct":
		return keys, true
	case typeWords.Has(keyword) && c.find(head, open, "=") == open && !outer.commas:
		return members, false
	case isValue && c.Language == language.Python:
		return c.listScope(head, open), true
	case isValue && c.isTypeBody(open+1, end, hasSemicolons):
		return members, false
	case isValue && !hasSemicolons && before == "=" && c.Language.Syntax.TypeBeforeName:
		return positions, true // an array, or the fields of a struct in their order
	case isValue && !hasSemicolons, hasCommas && c.Language == language.Rust && c.find(head, open, "match") == open:
		return keys, true
	}
	return statements, false
}

// startsWithComma reports whether a comma comes before the first statement would end.
func (c *code) startsWithComma(from, to int) bool {
	if from >= to {
		return false
	}
	end := c.entryEnd(group{to: to}, from)
	return c.find(from, end, ",") < end
}

// isTypeBody spots TypeScript's { name: Type; ... }, in which semicolons or the ends of lines part the members.
func (c *code) isTypeBody(from, to int, hasSemicolons bool) bool {
	if !c.Language.Syntax.TypeAnnotations || from >= to {
		return false
	}
	name := c.afterModifiers(from, to)
	isMember := c.word(name+1) == ":" || c.word(name+1) == "?"
	end := c.entryEnd(group{to: to}, from)
	return isMember && (hasSemicolons || end < to && c.word(end-1) != ",")
}

// enumScope takes the members to be counted, except in a Rust enum that shows no use of their order.
func (c *code) enumScope(outer group, head int) scope {
	if c.Language != language.Rust {
		return counted
	}
	for i := head - 1; i >= outer.from && c.word(i) == "]"; i = c.Partner(i) - 2 {
		showsOrder := func(t source.Token) bool { return t.Text == "repr" || strings.HasSuffix(t.Text, "Ord") }
		if slices.ContainsFunc(c.Tokens[c.Partner(i):i], showsOrder) {
			return counted
		}
	}
	body := c.find(head, outer.to, "{")
	if c.find(body+1, c.Partner(body), "=") < c.Partner(body) {
		return counted
	}
	return variants
}

// opensList tells a list that has a name from an index, a pattern, an argument and a tuple within a list.
func (c *code) opensList(outer group, head, open int) bool {
	if open == head {
		return c.isData && outer.scope == file
	}
	before := open - 1
	if c.word(before) == "!" && c.word(before-1) == "vec" {
		before -= 2
	}
	if c.word(before) == "&" {
		before--
	}
	isValue := c.word(before) == "=" || c.word(before) == ":" || c.word(before) == "=>"
	isTupleType := c.word(c.afterModifiers(head, open)) == "type" || outer.scope == members && c.word(before) == ":"
	return before >= head && isValue && (c.isData || !isTupleType)
}

// opensConstantTuple spots Python's NAMES = ( ), which serves as a list.
func (c *code) opensConstantTuple(head, open int) bool {
	name := c.word(head)
	isConstant := name == strings.ToUpper(name) || strings.HasPrefix(name, "__")
	isList := c.StartsLine(open+1) && c.find(open+1, c.Partner(open), ",") < c.Partner(open)
	return c.Language == language.Python && open == head+2 && c.word(head+1) == "=" && isConstant && isList
}

// listScope judges a list by what stands before it: its name, and any length that its type fixes.
func (c *code) listScope(head, open int) scope {
	for _, token := range c.Tokens[head:open] {
		if token.Kind == source.Number || isSequence(token.Text) {
			return positions
		}
	}
	return elements
}

func elementsOf(name string) scope {
	if isSequence(name) {
		return positions
	}
	return elements
}
