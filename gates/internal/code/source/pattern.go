package source

import "strings"

// PatternSize is how many tokens a regular expression or a template stands for: about the
// marks that give it structure. It is 0 for any other token, and for a message with a mark or two.
func PatternSize(token Token) int {
	const least, most = 6, 40
	if token.Kind != String {
		return 0
	}
	marks := 0
	for _, c := range []byte(token.Text) {
		if strings.IndexByte("\\[](){}<>|^$*+?\n", c) >= 0 {
			marks++
		}
	}
	if marks < least && !isRegexp(token.Text) {
		return 0
	}
	return min(max(marks, least), most)
}

// isRegexp knows a regular expression by its slashes, or by a class of characters.
func isRegexp(literal string) bool {
	return strings.HasPrefix(literal, "/") || anyAffix(literal, []string{`\s`, `\d`, `\w`, "[^", "a-z"}, strings.Contains)
}

// Size counts the tokens of the function's body, with what its patterns stand for.
func (f *Function) Size() int {
	size := len(f.Body)
	for _, token := range f.Body {
		size += PatternSize(token)
	}
	return size
}
