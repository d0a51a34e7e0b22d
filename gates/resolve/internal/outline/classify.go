package outline

import (
	"strings"

	"gitgm/gates/internal/code/language"
	"gitgm/gates/internal/code/source"
)

// classify gives an entry its kind and its names. One that it does not know stays [Ordered].
func (c *code) classify(entry *Entry, g group, from, to int) {
	head := c.afterDecorators(g, from)
	switch g.scope {
	case file, members:
		c.classifyDeclaration(entry, g, head, to)
		c.nameExports(entry, head)
	case statements:
		c.classifyTest(entry, head, to)
	case imported:
		c.classifyImported(entry, head, to)
	case specs:
		c.classifySpec(entry, head, to)
	case variants, counted:
		if g.scope == variants || c.word(head+1) == "=" {
			c.setKey(entry, c.word(head))
		}
	case keys, elements:
		c.classifyListed(entry, g, head, to)
	case alternatives:
		c.classifyAlternative(entry, head+1, to)
	case settings:
		if equals := c.find(head, to, "="); equals > head && equals < to {
			c.setKey(entry, strings.Trim(c.text[c.startOf(head):c.endOf(equals-1)], `"'`))
		}
	case positions:
		if c.Language == language.Python && c.isName(head) && c.word(head+1) == "=" && !c.isParameter(g) {
			c.setKey(entry, c.word(head))
		}
	}
}

func (c *code) isParameter(g group) bool { return c.word(g.from-3) == "def" }

func (c *code) setKey(entry *Entry, name string) {
	entry.Kind = Key
	entry.Names = []string{name}
	entry.SortKey = name
	entry.numbered = entry.Text
}

func (c *code) afterModifiers(i, to int) int {
	for i+1 < to {
		isModifier := modifiers.Has(c.word(i)) || c.isQualifier(i)
		switch {
		case c.word(i) == "pub" && c.word(i+1) == "(":
			i = c.After(i + 1)
		case isModifier && (c.isName(i+1) || c.Tokens[i+1].Kind == source.Keyword):
			i++
		default:
			return i
		}
	}
	return i
}

// isQualifier spots a word that declares a value when alone, but here only precedes another, as in "const fn".
func (c *code) isQualifier(i int) bool {
	next := c.word(i + 1)
	declares := functionWords.Has(next) || valueWords.Has(next) || typeWords.Has(next) || modifiers.Has(next)
	return valueWords.Has(c.word(i)) && declares && i+2 < len(c.Tokens) && c.Tokens[i+2].Kind != source.Operator
}

func (c *code) classifyDeclaration(entry *Entry, g group, head, to int) {
	keyword := c.afterModifiers(head, to)
	word := c.word(keyword)
	declares := functionWords.Has(word) || typeWords.Has(word) || valueWords.Has(word)
	switch {
	case c.isData:
	case c.Language == language.Python && c.joinsStatements(head, to):
	case c.Language == language.Go && g.scope == members:
		c.classifyGoField(entry, head, to)
	case c.Language == language.Go:
		c.classifyGo(entry, g, head, to)
	case c.isImport(g, head, to):
		c.classifyImport(entry, keyword, to)
	case word == "package" && g.scope == file:
		entry.Kind = Header
		entry.Names = []string{word}
	case c.word(head) == "export" && c.word(head+1) == "default":
		entry.Kind = Declaration
		if declares {
			c.classifyKeyword(entry, keyword, to)
		}
	case word == "impl":
		entry.Kind = Declaration
		entry.Names = []string{c.spell(keyword, c.find(keyword, to, "{"))}
	case c.classifyTest(entry, head, to):
	case declares && !c.isTypeFirstMember(word) && c.classifyKeyword(entry, keyword, to):
	case g.scope == file && c.word(head+1) == ".":
		entry.SetsUp = c.word(head)
	default:
		c.classifyBare(entry, g, keyword, to)
	}
}

// isTypeFirstMember spots words such as "static" and "const" where a type follows them, and no name.
func (c *code) isTypeFirstMember(word string) bool {
	return c.Language.Syntax.Grammar == language.TypeFirst && valueWords.Has(word) && word != "enum"
}

// classifyKeyword reads what a word such as "function", "class" or "const" declares.
func (c *code) classifyKeyword(entry *Entry, keyword, to int) bool {
	name := keyword + 1
	for c.word(name) == "*" || c.word(name) == "mut" {
		name++
	}
	for name+2 < to && c.word(name+1) == "." {
		name += 2
	}
	switch {
	case name >= to:
		return false
	case c.isName(name):
		entry.Names = []string{c.word(name)}
	case c.word(name) == "{" && valueWords.Has(c.word(keyword)):
		entry.Names = c.boundNames(name+1, c.Partner(name))
	default:
		return false
	}
	entry.Kind = Declaration
	if valueWords.Has(c.word(keyword)) {
		c.setValueNumber(entry, name, to)
	}
	entry.Names = append(entry.Names, c.furtherNames(keyword, to)...)
	if c.word(keyword) == "mod" && c.word(to-1) == ";" {
		entry.SortKey = c.word(name)
	}
	return true
}

// setValueNumber notes the number of a constant that is only a number.
func (c *code) setValueNumber(entry *Entry, name, to int) {
	value := c.find(name, to, "=") + 1
	if value < to && c.Tokens[value].Kind == source.Number && value+2 >= to {
		entry.numbered = c.word(value)
	}
}

// classifyBare reads a declaration that no keyword starts: a method, a field, or an assignment in Python or Ruby.
func (c *code) classifyBare(entry *Entry, g group, head, to int) {
	mark := c.find(head, to, "( : = ; ? {")
	name := mark - 1
	if generics := c.find(head, mark, "<"); generics < mark && c.word(name) == ">" {
		name = generics - 1
	}
	if mark == to || name < head || !c.isName(name) && !c.isString(name) && c.word(mark) != ":" {
		return
	}
	isDeclared := false
	switch c.Language.Syntax.Grammar {
	case language.PythonGrammar, language.RubyGrammar:
		isDeclared = name == head && c.isName(name) && c.word(mark) != "(" && c.isFreeAssignment(g, head, to)
	case language.ShellGrammar:
		isDeclared = name == head && c.word(mark) == "("
	case language.TypeFirst:
		// The order of a C struct's fields is its layout.
		isLayout := g.scope == members && c.Language.Syntax.Preprocessor && c.word(mark) != "("
		isDeclared = name > head && !source.Selects(c.word(name-1)) && !isLayout
	case language.ScriptGrammar:
		isDeclared = g.scope == members && !source.Selects(c.word(name-1)) && c.word(name) != "static"
	case language.KeywordFirst, language.GoGrammar:
	}
	if isDeclared {
		entry.Kind = Declaration
		entry.Names = append([]string{source.Unquote(c.word(name))}, c.furtherNames(head, to)...)
		c.setValueNumber(entry, name, to)
	}
}

// isFreeAssignment reports whether an assignment or a field of Python's or Ruby's may stand anywhere.
// A field with no default must come before those with one, unless fields go by name, and auto() counts.
func (c *code) isFreeAssignment(g group, head, to int) bool {
	value := c.find(head, to, "=") + 1
	if value >= to {
		return g.fieldsByName
	}
	return !strings.HasSuffix(c.spell(value, min(to, value+5)), "auto()")
}

// classifyTest reads a call such as it("name", () => { }).
func (c *code) classifyTest(entry *Entry, head, to int) bool {
	isTest := testWords.Has(c.word(head)) || testWords.Has(c.spell(head, min(to, head+3))) || c.word(head) == "RSpec"
	if !isTest {
		return false
	}
	for i := head + 1; i < to; i = c.After(i) {
		title := i
		if c.word(i) == "(" {
			title++
		}
		hasBody := c.word(title+1) == "," || c.word(title+1) == "do"
		if title < to && c.isString(title) && hasBody {
			entry.Kind = Declaration
			entry.Names = []string{"test " + source.Unquote(c.word(title))}
			return true
		}
	}
	return false
}

// classifyListed reads a key with its value, or an element.
func (c *code) classifyListed(entry *Entry, g group, head, to int) {
	name := c.afterModifiers(head, to)
	mark := c.find(name, to, ": => =")
	isPlain := c.isName(name) || c.Tokens[name].Kind == source.Keyword
	isScript := c.Language.Syntax.Grammar == language.ScriptGrammar
	// In a list of JavaScript's, => is a function.
	hasKey := mark > name && mark < to && (c.word(mark) != "=>" || !isScript) && c.find(name, mark, "? lambda func") == mark
	isSpread := strings.HasPrefix(c.word(head), "..") || strings.HasPrefix(c.word(head), "*")
	isComprehension := c.Language == language.Python && c.find(head, to, "for") < to
	switch {
	case isSpread || isComprehension || c.word(head) == ",":
	case hasKey:
		c.setKey(entry, source.Unquote(strings.TrimSuffix(c.spell(name, mark), "?")))
	case g.scope == keys && isPlain && c.Language != language.Go && (name+1 == to || c.word(name+1) == "(" && c.word(to-1) == "}"):
		c.setKey(entry, c.word(name))
	case g.scope == elements:
		c.classifyElement(entry, head, to)
	}
}

func (c *code) classifyElement(entry *Entry, head, to int) {
	value := c.spell(head, to)
	if head+1 == to {
		value = source.Unquote(value)
	}
	if hasItsPlace(value) {
		return
	}
	entry.Kind = Element
	entry.Names = []string{value}
	entry.SortKey = value
	entry.numbered = entry.Text
	entry.Label = c.label(head, to)
	// YAML's strings need no quotes.
	if head+1 == to || c.isData && c.find(head, to, "{ [") == to {
		entry.Label = subjectOf(value)
	}
}

// classifyAlternative reads a member of a union. An object is told from the others by its first string.
func (c *code) classifyAlternative(entry *Entry, head, to int) {
	if head >= to || c.find(head, to, "|") < to {
		return
	}
	c.classifyElement(entry, head, to)
	for i := head; i < to && c.word(head) == "{"; i++ {
		if c.isString(i) && c.word(i-1) == ":" {
			entry.Label = source.Unquote(c.word(i))
			return
		}
	}
}

// label finds what a record is called: the value of a key such as "name", or else a string that comes first.
func (c *code) label(head, to int) string {
	open := c.find(head, to, "{ ( [")
	if open == to {
		return source.Unquote(c.word(head))
	}
	for i := open + 1; i+2 < c.Partner(open); i = c.After(i) {
		if labelKeys.Has(source.Unquote(c.word(i))) && (c.word(i+1) == ":" || c.word(i+1) == "=") {
			return source.Unquote(c.spell(i+2, c.find(i+2, c.Partner(open), ",")))
		}
	}
	if c.isString(open+1) && c.word(open+2) != ":" {
		return source.Unquote(c.word(open + 1))
	}
	return ""
}

// spell joins tokens with no space between them.
func (c *code) spell(from, to int) string {
	var text strings.Builder
	for i := from; i < to; i++ {
		text.WriteString(c.word(i))
	}
	return text.String()
}
