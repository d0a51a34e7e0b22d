package wording

import (
	"slices"
	"strings"

	"gitgm/prd/internal/label"
	"gitgm/prd/prose"
)

// NamesOfTitle returns the texts by which people refer to something with this title: all of it, its
// words with no label or remark, and a name before a colon.
func NamesOfTitle(text string) []string {
	words := label.ParseTitle(text).Words
	bare := words
	if strings.ContainsAny(words, "([{") {
		bare = prose.Bracketed().ReplaceAllString(words, "")
	}
	names := []string{text, words, bare}
	if strings.ContainsAny(bare, ":-|→—–") {
		names = append(names, prose.Pause().Split(bare, 2)[0])
	}
	first, _, _ := strings.Cut(prose.Plain(text), " ")
	isEmphasised := strings.HasPrefix(text, "`") || strings.HasPrefix(text, "**"+first+"**")
	if isEmphasised || strings.ContainsAny(first, ".)]") {
		names = append(names, first) // "a) text", "[users] text"
	}
	if keywords := KeywordsIn(bare); len(keywords) > 0 {
		names = append(names, bare[:keywords[0].Start])
	}
	return slices.Compact(names)
}
