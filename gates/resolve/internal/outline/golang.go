package outline

import (
	"slices"
	"strings"

	"gitgm/gates/internal/code/source"
)

func (c *code) classifyGo(entry *Entry, g group, head, to int) {
	word := c.word(head)
	switch {
	case word == "package":
		entry.Kind = Header
		entry.Names = []string{word}
	case goGroupWords.Has(word) && c.word(head+1) == "(":
		entry.Kind = Declaration
		if word == "import" {
			entry.Kind = Import
			entry.Joins = true
		}
		for _, spec := range c.list(c.bracketed(g, head, head+1, to)).Entries {
			entry.Names = append(entry.Names, spec.Names...)
		}
	case word == "import":
		c.classifyImported(entry, head+1, to)
	case word == "func" && c.word(head+1) == "(":
		receiver := c.find(head+2, c.Partner(head+1), "[") - 1
		entry.Kind = Declaration
		entry.Names = []string{c.word(receiver) + "." + c.word(c.After(head+1))}
	case word == "func" && c.word(head+1) == "init": // these run in their order
	case word == "func" || goGroupWords.Has(word):
		entry.Kind = Declaration
		entry.Names = c.goNames(head+1, to)
		c.setValueNumber(entry, head+1, to)
	}
}

// goNames reads "a, b, c".
func (c *code) goNames(i, to int) []string {
	names := []string{c.word(i)}
	for ; i+2 < to && c.word(i+1) == ","; i += 2 {
		names = append(names, c.word(i+2))
	}
	return slices.DeleteFunc(names, func(name string) bool { return name == "_" })
}

func (c *code) classifyGoField(entry *Entry, head, to int) {
	entry.Kind = Key
	entry.Names = c.goNames(head, to)
	if c.word(head) == "*" || c.word(head+1) == "." { // embedded
		entry.Names = []string{c.spell(head, to)}
	}
	if tag := c.word(to - 1); c.isString(to-1) && !strings.Contains(tag, `"-"`) {
		entry.Label, _, _ = strings.Cut(strings.TrimRight(tag, "\"`"), ",")
	}
}

func (c *code) classifySpec(entry *Entry, g group, head, to int) {
	entry.Names = c.goNames(head, to)
	// With iota, and where a constant repeats the value above it, a constant's place is its value.
	isCounted := slices.ContainsFunc(c.Tokens[g.from:g.to], func(t source.Token) bool { return t.Text == "iota" })
	if c.word(g.from-2) == "const" && (isCounted || c.find(head, to, "=") == to) {
		return
	}
	entry.Kind = Key
	entry.SortKey = c.word(head)
	c.setValueNumber(entry, head, to)
}
