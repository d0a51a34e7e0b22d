package source

// TextAt is the text of a token, or "" past either end.
func TextAt(tokens []Token, i int) string {
	if i < 0 || i >= len(tokens) {
		return ""
	}
	return tokens[i].Text
}

// Selects reports whether an operator picks a member of what stands before it.
func Selects(operator string) bool {
	switch operator {
	case ".", "?.", "->", "::":
		return true
	}
	return false
}

// Nesting is 1 for an opening bracket, -1 for a closing one, and else 0.
func Nesting(text string) int {
	switch text {
	case "(", "[", "{":
		return 1
	case ")", "]", "}":
		return -1
	}
	return 0
}
