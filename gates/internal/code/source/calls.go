package source

import "strings"

// calls lists the calls between from and to. A method of a call's result has no qualifier.
func (p *parser) calls(from, to int) []string {
	var calls []string
	for i := from; i < to; i++ {
		if p.Tokens[i].Kind == Identifier && p.isCall(i) {
			calls = append(calls, p.qualified(from, i))
		}
	}
	return calls
}

func (p *parser) isCall(i int) bool {
	if p.syntax.bareCall != nil && p.syntax.bareCall(p, i) {
		return true
	}
	switch p.at(i + 1).Text {
	case "(":
		return !p.isAny(i-1, "def", "function", "fn", "fun", "func", "class") && p.Tokens[i].Line == p.Tokens[i+1].Line
	case "<":
		end := p.afterAngles(i + 1)
		return p.Language != Go && p.Language != Python && p.touches(i+1) && p.is(end, "(") && p.touches(end)
	case "?.":
		return p.is(i+2, "(")
	case "!":
		return p.Language == Rust && p.isAny(i+2, "(", "[", "{") || p.is(i+2, "(") && p.touches(i+2) && p.touches(i+1)
	case "::":
		return p.Language == Rust && p.is(i+2, "<") && p.is(p.afterAngles(i+2), "(")
	}
	return false
}

// qualified spells the name that ends at token i.
func (p *parser) qualified(from, i int) string {
	first := i
	for first-2 >= from && p.isWord(first-2) && p.selects(first-1) {
		first -= 2
	}
	if first == i {
		return p.Tokens[i].Text
	}
	size := 0
	for _, t := range p.Tokens[first : i+1] {
		size += len(t.Text)
	}
	var name strings.Builder
	name.Grow(size)
	for _, t := range p.Tokens[first : i+1] {
		name.WriteString(strings.TrimPrefix(t.Text, "?"))
	}
	return name.String()
}

// selects reports whether token i joins a qualifier to a member.
func (p *parser) selects(i int) bool {
	switch p.Tokens[i].Text {
	case ".", "?.", "&.", "::":
		return p.Language != PHP || p.Tokens[i].Text == "::"
	case "->":
		return p.Language == C || p.Language == CPP || p.Language == PHP
	}
	return false
}

// closureCall spots a call whose only argument is a closure, as in "list.map { it * 2 }".
func (p *parser) closureCall(i int) bool {
	return p.is(i+1, "{") && (p.isAny(i-1, ".", "?.", "=") || p.StartsLine(i))
}
