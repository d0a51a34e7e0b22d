package source

import "strings"

// callReader finds the calls in a body.
type callReader struct{ cursor }

// calls lists the calls between from and to. A method of a call's result has no qualifier.
func (r callReader) calls(from, to int) []string {
	var calls []string
	for i := from; i < to; i++ {
		if r.Tokens[i].Kind == Identifier && r.isCall(i) {
			calls = append(calls, r.qualified(from, i))
		}
	}
	return calls
}

func (r callReader) isCall(i int) bool {
	if r.syntax.bareCall != nil && r.syntax.bareCall(r.cursor, i) {
		return true
	}
	if r.syntax.TrailingClosures && r.closureCall(i) {
		return true
	}
	switch r.at(i + 1).Text {
	case "(":
		return !r.isAny(i-1, "def", "function", "fn", "fun", "func", "class") && r.Tokens[i].Line == r.Tokens[i+1].Line
	case "<":
		end := r.afterAngles(i + 1)
		mayBeGeneric := !r.syntax.SquareGenerics && r.touches(i+1)
		return mayBeGeneric && r.is(end, "(") && r.touches(end)
	case "?.":
		return r.is(i+2, "(")
	case "!":
		isMacro := r.syntax.BangMacros && r.isAny(i+2, "(", "[", "{")
		isAsserted := r.is(i+2, "(") && r.touches(i+2) && r.touches(i+1) // callback!()
		return isMacro || isAsserted
	case "::":
		return r.syntax.Turbofish && r.is(i+2, "<") && r.is(r.afterAngles(i+2), "(")
	}
	return false
}

// qualified spells the name that ends at token i.
func (r callReader) qualified(from, i int) string {
	first := i
	for first-2 >= from && r.isWord(first-2) && r.selects(first-1) {
		first -= 2
	}
	if first == i {
		return r.Tokens[i].Text
	}
	size := 0
	for _, t := range r.Tokens[first : i+1] {
		size += len(t.Text)
	}
	var name strings.Builder
	name.Grow(size)
	for _, t := range r.Tokens[first : i+1] {
		name.WriteString(strings.TrimPrefix(t.Text, "?"))
	}
	return name.String()
}

// selects reports whether token i joins a qualifier to a member.
func (r callReader) selects(i int) bool {
	switch r.Tokens[i].Text {
	case ".", "?.", "&.", "::":
		return !r.syntax.DotJoinsStrings || r.Tokens[i].Text == "::"
	case "->":
		return r.syntax.ArrowSelects
	}
	return false
}

// closureCall spots a call whose only argument is a closure, as in "list.map { it * 2 }".
func (r callReader) closureCall(i int) bool {
	return r.is(i+1, "{") && (r.isAny(i-1, ".", "?.", "=") || r.StartsLine(i))
}
