package secret

import (
	"slices"
	"strings"
)

// HasRandomWord reports whether text holds a word like a generated password, which nothing around it need call one.
// A digest or a UUID has letters of one case, and does not count.
func HasRandomWord(text string) bool {
	words := strings.FieldsFunc(text, func(letter rune) bool { return strings.ContainsRune(" \t\r\n\"'`:;,=@/", letter) })
	return slices.ContainsFunc(words, func(word string) bool {
		isMixed := count(word, isUpper) > 0 && count(word, isLower) > 0 && count(word, isDigit) > 0
		return isMixed && gradeOf(word) == random
	})
}
