package outline

import (
	"sort"
	"strings"

	"gitgm/gates/internal/code/language"
	"gitgm/gates/internal/code/source"
)

// code splits tokens into entries: at commas in a list, and else where a statement ends.
type code struct {
	*source.File
	text string
	// lineStarts are offsets in text. The first line is the one in which the tokens start.
	lineStarts []int
	// isData is set for JSON and the like, which have no statements.
	isData bool
}

// group is what a pair of brackets holds, or a file, or an indented block.
type group struct {
	scope      scope
	commas     bool
	from, to   int // tokens
	start, end int // offsets
	// fieldsByName is set for the body of a Python class whose fields are never passed by their place.
	fieldsByName bool
}

func codeReader(name string, isData bool) func(string) (List, bool) {
	return func(text string) (List, bool) {
		c, ok := newCode(name, text, 0, len(text))
		if !ok || c.Generated && !isData {
			return List{}, false
		}
		c.isData = isData
		list := c.list(group{scope: file, to: len(c.Tokens), end: len(text)})
		return list, list.String() == text
	}
}

// newCode reads text[start:end]. It fails if a bracket has no partner.
func newCode(name, text string, start, end int) (*code, bool) {
	parsed := source.Parse(name, []byte(text[start:end]))
	if parsed == nil || parsed.Problem != nil || source.Decode([]byte(text[start:end])) != text[start:end] {
		return nil, false
	}
	c := &code{File: parsed, text: text}
	for l := range strings.Lines(text[start:end]) {
		c.lineStarts = append(c.lineStarts, start)
		start += len(l)
	}
	c.lineStarts = append(c.lineStarts, end)
	for i, token := range c.Tokens {
		isBracket := token.Kind == source.Operator && source.Nesting(token.Text) != 0
		if isBracket && c.Partner(i) < 0 && c.Language != language.Shell {
			return nil, false
		}
		// Some tokens are not spelled as in the text, such as a here-document's.
		if c.endOf(i) > end || i > 0 && c.startOf(i) < c.endOf(i-1) {
			return nil, false
		}
	}
	return c, true
}

func (c *code) word(i int) string { return source.TextAt(c.Tokens, i) }
func (c *code) startOf(i int) int { return c.lineStarts[c.Tokens[i].Line-1] + int(c.Tokens[i].Column) }
func (c *code) endOf(i int) int   { return c.startOf(i) + len(c.Tokens[i].Text) }

// abuts reports whether no space comes before a token.
func (c *code) abuts(i int) bool { return i > 0 && c.endOf(i-1) == c.startOf(i) }

func (c *code) isName(i int) bool {
	return i >= 0 && i < len(c.Tokens) && c.Tokens[i].Kind == source.Identifier
}

func (c *code) isString(i int) bool { return i < len(c.Tokens) && c.Tokens[i].Kind == source.String }

// find returns the first of the words in a range, outside brackets, or the range's end.
func (c *code) find(from, to int, words language.Words) int {
	for i := from; i < to; i = c.After(i) {
		if words.Has(c.word(i)) {
			return i
		}
	}
	return to
}

// groupAt is what the bracket at a token holds.
func (c *code) groupAt(open int, scope scope) group {
	end := c.Partner(open)
	return group{scope: scope, commas: true, from: open + 1, to: end, start: c.endOf(open), end: c.startOf(end)}
}

func (c *code) list(g group) List {
	var entries []Entry
	at := g.start
	for from := g.from; from < g.to; {
		to := c.entryEnd(g, from)
		entries = append(entries, c.comments(at, c.startOf(from))...)
		limit := g.end
		if to < g.to {
			limit = c.startOf(to)
		}
		entry := c.entry(g, from, to, limit)
		entries = append(entries, entry)
		at = entry.end
		from = to
	}
	entries = append(entries, c.comments(at, g.end)...)
	list := newList(c.text, g.start, g.end, entries)
	list.Commas = g.commas
	return list
}

// entry makes one of the tokens, which may end in its comma. Its trail ends before the offset limit.
func (c *code) entry(g group, from, to, limit int) Entry {
	entry := Entry{start: c.startOf(from), end: c.endOf(to - 1)}
	entry.Comma = g.commas && to-from > 1 && c.word(to-1) == "," && c.abuts(to-1)
	if entry.Comma {
		to--
	}
	entry.Text = c.text[entry.start:c.endOf(to-1)]
	rest, _, endsLine := strings.Cut(c.text[entry.end:limit], "\n")
	isLast := limit == len(c.text) || limit == g.end && !g.commas
	opensComment := strings.Count(rest, "/*") > strings.Count(rest, "*/")
	if (endsLine || isLast) && strings.TrimSpace(rest) != "" && !opensComment {
		entry.Trail = rest
		entry.end += len(rest)
	}
	c.classify(&entry, g, from, to)
	entry.inner = func() []List {
		var lists []List
		for _, inner := range c.groups(g, from, to) {
			lists = append(lists, c.list(inner))
		}
		return lists
	}
	return entry
}

// entryEnd returns the token after the entry that starts at from.
func (c *code) entryEnd(g group, from int) int {
	head := c.afterDecorators(g, from)
	angles := 0
	for i := head; i < g.to; i = c.After(i) {
		word := c.word(i)
		switch {
		case g.scope == alternatives && i > head && word == "|" && c.Tokens[i].Column <= c.Tokens[from].Column:
			return i
		case !g.commas && i > head && c.startsStatement(from, i):
			return i
		case word == ";" && c.Language != language.Python:
			return i + 1
		case word == "<" && c.abuts(i) && !c.isData:
			angles++
		case word == ">" || word == ">>":
			angles = max(0, angles-len(word))
		case word == "," && g.commas && angles == 0:
			return i + 1
		}
	}
	return g.to
}

// startsStatement reports whether token i starts the statement after the one that starts at from.
func (c *code) startsStatement(from, i int) bool {
	if !c.StartsLine(i) {
		return false
	}
	if c.isData {
		return true
	}
	isTemplate := c.word(from) == "template" && c.word(i-1) == ">"
	return c.Tokens[i].Column <= c.Tokens[from].Column && !continuing.Has(c.word(i)) && !unfinished.Has(c.word(i-1)) && !isTemplate
}

// afterDecorators passes @name(...), #[...] and [...], which belong to what follows them.
func (c *code) afterDecorators(g group, i int) int {
	for i < g.to && !c.isData {
		next := i
		switch {
		case c.word(i) == "@":
			next = i + 2
			for c.word(next) == "." {
				next += 2
			}
			if c.word(next) == "(" {
				next = c.After(next)
			}
		case c.word(i) == "#" && c.word(i+1) == "[":
			next = c.After(i + 1)
		case c.word(i) == "[" && c.Language.Syntax.BracketAttributes:
			next = c.After(i)
		}
		if next == i || next >= g.to {
			break
		}
		i = next
	}
	return i
}

// comments makes an entry of each run of comment lines between two offsets, where there is no token.
func (c *code) comments(start, end int) []Entry {
	if strings.TrimSpace(c.text[start:end]) == "" {
		return nil
	}
	lines := splitLines(c.text[start:end])
	var entries []Entry
	for len(lines) > 0 {
		count := 1
		if !c.isDirective(lines[0]) {
			count = runOf(lines, func(l line) bool { return c.isWithinComment(start+l.start) || !l.afterBlank && !c.isDirective(l) })
		}
		entry := entryOf(c.text[start:end], lines[:count])
		entry.start += start
		entry.end += start
		entry.Kind = Comment
		if c.isDirective(lines[0]) {
			classifyDirective(&entry)
		}
		entries = append(entries, entry)
		lines = lines[count:]
	}
	return entries
}

// isDirective spots a line for a preprocessor, which the lexer passes over like a comment.
func (c *code) isDirective(l line) bool {
	return strings.HasPrefix(l.text, "#") && !c.Language.Syntax.HashComments
}

// isWithinComment reports whether the line at an offset goes on with a comment from a line above.
func (c *code) isWithinComment(offset int) bool {
	number := int32(sort.SearchInts(c.lineStarts, offset+1))
	i := sort.Search(len(c.Comments), func(i int) bool { return c.Comments[i].EndLine >= number })
	return i < len(c.Comments) && c.Comments[i].Line < number
}
