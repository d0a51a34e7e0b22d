package outline

import (
	"path"
	"regexp"
	"strings"

	"gitgm/gates/internal/code/language"
	"gitgm/gates/internal/code/source"
)

// isImport also takes in JavaScript's exports that declare nothing.
func (c *code) isImport(g group, head, to int) bool {
	if c.isData || g.scope != file && g.scope != members {
		return false
	}
	if c.word(head) == "export" {
		next := head + 1
		if c.word(next) == "type" {
			next++
		}
		return c.word(next) == "{" || c.word(next) == "*"
	}
	keyword := c.afterModifiers(head, to)
	isMember := g.scope == members && c.Language != language.Rust
	return importWords.Has(c.word(keyword)) && keyword+1 < to && !isMember && !language.Words("( = :").Has(c.word(keyword+1))
}

// classifyImport names an import by what it binds, or by all its words if that is nothing.
func (c *code) classifyImport(entry *Entry, keyword, to int) {
	if c.Language == language.Python && c.word(to-1) == "*" {
		return // it binds names that cannot be told, over any that came before
	}
	entry.Kind = Import
	if c.word(keyword+1) == "__future__" {
		entry.Kind = Header
	}
	if c.word(to-1) == ";" {
		to--
	}
	isExport := c.word(keyword) == "export" || c.word(keyword-1) == "export"
	from := keyword + 1
	end := c.find(from, to, "from")
	entry.SortKey = c.spell(keyword, to)
	if c.word(keyword) == "from" {
		from = min(to, c.find(from, to, "import")+1)
		// isort puts these after the plain imports.
		entry.SortKey = "~" + c.spell(keyword+1, from-1)
	}
	if end < to {
		entry.SortKey = source.Unquote(c.word(end + 1))
	}
	entry.Names = c.boundNames(from, end)
	isWhole := c.Language.Syntax.ImportsNamespaces || c.Language == language.Python && c.word(keyword) == "import"
	if isWhole && c.find(from, end, "as , =") == end {
		entry.Names = []string{c.spell(from, end)}
	}
	if len(entry.Names) == 0 {
		entry.Names = []string{c.spell(keyword, to)}
	}
	if isExport {
		for i, name := range entry.Names {
			entry.Names[i] = "export " + name
		}
	}
}

// boundNames finds the last name of each item in a list such as "a, b as c, d::{e, f}".
func (c *code) boundNames(from, to int) []string {
	var names []string
	for i := from; i < to; i++ {
		endsItem := i+1 == to || c.word(i+1) == "," || c.word(i+1) == "}" || c.word(i+1) == ")" || c.word(i+1) == "="
		isName := c.isName(i) && c.word(i) != "_" || c.word(i) == "default"
		switch {
		case c.word(i) == "self" && endsItem && c.word(i-1) == "{" && c.word(i-2) == "::":
			names = append(names, c.word(i-3))
		case isName && endsItem:
			names = append(names, c.word(i))
		}
	}
	return names
}

var majorVersion = regexp.MustCompile(`[/.]v\d+$`)

// classifyImported reads one item in the brackets of an import.
func (c *code) classifyImported(entry *Entry, head, to int) {
	// The names that * and Go's dot bring in cannot be told.
	if head >= to || c.word(head) == "." || c.Language == language.Python && c.word(head) == "*" {
		return
	}
	entry.Kind = Import
	entry.SortKey = c.spell(c.afterType(head, to), to)
	entry.Names = c.boundNames(head, to)
	if c.Language != language.Go {
		return
	}
	imported := source.Unquote(c.word(to - 1))
	entry.SortKey = imported
	entry.Names = []string{imported + "/"}
	switch {
	case head+1 == to:
		entry.Names = append(entry.Names, path.Base(majorVersion.ReplaceAllString(imported, "")))
	case c.isName(head) && c.word(head) != "_":
		entry.Names = append(entry.Names, c.word(head))
	}
}

func (c *code) afterType(i, to int) int {
	if c.word(i) == "type" && i+1 < to {
		return i + 1
	}
	return i
}

var directive = regexp.MustCompile(`^#\s*(include|import|define)\s*([<"][^>"]+|\w+)(.*[^\\])?$`)

// classifyDirective reads a line for C's preprocessor.
func classifyDirective(entry *Entry) {
	match := directive.FindStringSubmatch(entry.Text)
	if match == nil {
		entry.Kind = Ordered
		return
	}
	entry.Names = []string{strings.TrimLeft(match[2], `<"`)}
	if match[1] == "define" {
		entry.Kind = Key
		entry.numbered = match[3]
		return
	}
	entry.Kind = Import
	entry.SortKey = entry.Names[0]
}
