package outline

import (
	"regexp"
	"slices"
	"strings"

	"gitgm/gates/internal/code/language"
)

// furtherNames finds what a declaration declares besides its first name, as in
// "const a = 1, b = 2", "int a, b", Python's "a = b = 1" and C's "typedef enum { A } b".
func (c *code) furtherNames(head, to int) []string {
	switch c.Language.Syntax.Grammar {
	case language.PythonGrammar, language.RubyGrammar:
		return c.chainedNames(head, to)
	case language.TypeFirst:
		return append(c.namesAtCommas(head, to), c.namesOfCType(head, to)...)
	default:
		return c.namesAtCommas(head, to)
	}
}

func (c *code) chainedNames(head, to int) []string {
	if !c.isName(head) || functionWords.Has(c.word(head)) || typeWords.Has(c.word(head)) {
		return nil
	}
	first := c.find(head, to, "=")
	last := first
	for i := first; i < to && c.word(i) != "lambda"; i = c.After(i) {
		if c.word(i) == "=" {
			last = i
		}
	}
	return c.boundNames(first+1, last)
}

func (c *code) namesAtCommas(head, to int) []string {
	// The commas of a type or a function part its bases or its exceptions.
	mark := c.find(head, to, "= ( { enum")
	isPattern := c.word(mark) == "{" && valueWords.Has(c.word(mark-1))
	if mark < to && c.word(mark) != "=" && !isPattern || typeWords.Has(c.word(head)) {
		return nil
	}
	var names []string
	list := group{commas: true, to: to}
	for from := c.entryEnd(list, head); from < to; from = c.entryEnd(list, from) {
		if from < mark && c.isName(from-2) {
			names = append(names, c.word(from-2))
		}
		name := from
		for name+1 < to && (c.word(name) == "*" || c.word(name) == "&") {
			name++
		}
		switch {
		case c.word(name) == "{" || c.word(name) == "[":
			names = append(names, c.boundNames(name+1, c.Partner(name))...)
		case c.isName(name):
			names = append(names, c.word(name))
		}
	}
	return names
}

// namesOfCType finds an enum's constants, and the names after a type's closing brace.
func (c *code) namesOfCType(head, to int) []string {
	open := c.find(head, to, "{ ( =")
	if !c.Language.Syntax.Preprocessor || open == to || c.word(open) != "{" || c.Partner(open) >= to {
		return nil
	}
	var names []string
	if c.find(head, open, "enum") < open && c.find(head, open, "class") == open {
		names = c.boundNames(open+1, c.Partner(open))
	}
	return append(names, c.boundNames(c.After(open), to-1)...)
}

// joinsStatements spots Python's "a = 1; b = 2", which is one entry with names that are not looked for.
func (c *code) joinsStatements(head, to int) bool {
	mark := c.find(head, to, "; def class")
	return mark+1 < to && c.word(mark) == ";"
}

// nameExports gives an exported declaration the names that "export { a as b }" would have.
func (c *code) nameExports(entry *Entry, head int) {
	if entry.Kind != Declaration || c.word(head) != "export" {
		return
	}
	exported := slices.Clone(entry.Names)
	if c.word(head+1) == "default" {
		exported = []string{"default"}
	}
	for _, name := range exported {
		entry.Names = append(entry.Names, "export "+name)
	}
}

// subject is a name with a value or a version: PORT=80, numpy>=2, forge::numpy 2.1, redis:7, react@18.
var subject = regexp.MustCompile(`^(?:[\w-]+::)?(@?\w[\w./:-]*?)(?:\[.*\])?(?:$|\s*(?:[<>=;@]|[~!]=)|[: ]v?\d[\w.*/-]*$)`)

// subjectOf returns what a string in a list sets or requires, in one spelling. Any other string is its own subject.
func subjectOf(text string) string {
	match := subject.FindStringSubmatch(text)
	if match == nil {
		return text
	}
	return strings.ToLower(strings.ReplaceAll(match[1], "_", "-"))
}
