// Package prose brings the text of a plan into forms that can be compared.
package prose

import (
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"gitgm/gitops/alnum"
)

// LowerWords splits a text into its words, in lower case.
func LowerWords(text string) []string {
	return strings.FieldsFunc(strings.ToLower(norm.NFKC.String(text)), alnum.IsNot)
}

// OneLine puts one space in place of each run of white space.
func OneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

// Squeeze keeps only the letters and digits of a text, in lower case.
func Squeeze(text string) string { return strings.Join(LowerWords(text), "") }

// Unique drops each text that has come before. It changes the slice in place.
func Unique(texts []string) []string {
	if len(texts) < 2 {
		return texts
	}
	seen := make(map[string]bool, len(texts))
	return slices.DeleteFunc(texts, func(text string) bool {
		repeated := seen[text]
		seen[text] = true
		return repeated
	})
}
