package outline

import (
	"slices"
	"strings"

	"gitgm/gates/internal/code/language"
	"gitgm/gates/internal/code/source"
)

const goGroupWords language.Words = "import const var type"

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
		inner := c.bracketed(g, head, head+1, to)
		if inner.scope == positions {
			inner.scope = specs // constants that count have names too
		}
		for _, spec := range c.list(inner).Entries {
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
	if c.word(head) == "*" || c.word(head+1) == "." {
		// An embedded field has its type's name, with no star and no package.
		name := head
		for name+1 < to && (!c.isName(name) || c.word(name+1) == ".") {
			name++
		}
		entry.Names = []string{c.word(name)}
	}
	if tag := c.word(to - 1); c.isString(to-1) && !strings.Contains(tag, `"-"`) {
		entry.Label, _, _ = strings.Cut(strings.TrimRight(tag, "\"`"), ",")
	}
}

func (c *code) classifySpec(entry *Entry, head, to int) {
	entry.Kind = Key
	entry.Names = c.goNames(head, to)
	entry.SortKey = c.word(head)
	c.setValueNumber(entry, head, to)
}

func (c *code) goGroupScope(keyword string, g group) scope {
	if keyword == "import" {
		return imported
	}
	if keyword != "const" {
		return specs
	}
	// With iota, and where a constant repeats the value above it, a constant's place is its value.
	if slices.ContainsFunc(c.Tokens[g.from:g.to], func(t source.Token) bool { return t.Text == "iota" }) {
		return positions
	}
	for from := g.from; from < g.to; {
		to := c.entryEnd(g, from)
		if c.find(from, to, "=") == to {
			return positions
		}
		from = to
	}
	return specs
}

func (c *code) goBraces(head, open int, isValue bool) (_ scope, commas bool) {
	before := c.word(open - 1)
	switch {
	case before == "struct" || before == "interface":
		return members, false
	case isValue:
		return keys, true
	case !c.abuts(open) || before == ")" && !c.endsElementType(open-1):
		return statements, false
	}
	// Only the literal of a slice has elements in no fixed place. Its type starts with [].
	for i := open - 1; i > head && !beforeValue.Has(c.word(i)) && c.word(i) != ":="; i-- {
		if c.word(i) == "]" && c.word(i-1) == "[" {
			return c.listScope(head, i-1), true
		}
		if partner := c.Partner(i); partner >= 0 && partner < i {
			i = partner
		}
	}
	return keys, true
}

// endsElementType reports whether a closing bracket ends a type such as map[string]func(int), and no function's head.
func (c *code) endsElementType(i int) bool {
	for c.word(i) == ")" {
		i = c.Partner(i) - 1
	}
	return c.word(i) == "func" && c.word(i-1) == "]"
}
