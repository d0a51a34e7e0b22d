// Package prose brings the text of a plan into forms that can be compared.
package prose

import (
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// LowerWords splits a text into its words, in lower case.
func LowerWords(text string) []string {
	return strings.FieldsFunc(strings.ToLower(norm.NFKC.String(text)), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}
