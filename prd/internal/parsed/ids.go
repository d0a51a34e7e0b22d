package parsed

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"gitgm/prd/prose"
)

// NameItems gives an id to each item that has none: its outline number, or else one that is made from its words.
// A repeat gets -2, -3 and so on.
func NameItems(items []*Item) {
	if !slices.ContainsFunc(items, func(item *Item) bool { return item.ID == "" }) {
		return
	}
	taken := make(map[string]int, len(items))
	for _, item := range items {
		if item.ID != "" {
			taken[item.ID] = 1
		}
	}
	for _, item := range items {
		if item.ID != "" {
			continue
		}
		stem := item.OutlineNumber
		if stem == "" {
			stem = idFromText(item.Subject)
			item.Unnamed = true
		}
		item.ID = stem
		for taken[item.ID] > 0 {
			taken[stem]++
			item.ID = fmt.Sprintf("%s-%d", stem, taken[stem])
		}
		taken[item.ID] = 1
	}
}

// idFromText makes an id that depends on nothing but the item's own words.
func idFromText(text string) string {
	const kept = 4
	words := prose.LowerWords(text)
	if len(words) > 0 && len(words) <= kept {
		return strings.Join(words, "-")
	}
	sum := sha256.Sum256([]byte(strings.Join(words, " ")))
	return strings.Join(append(words[:min(len(words), kept-1)], fmt.Sprintf("%x", sum[:2])), "-")
}
