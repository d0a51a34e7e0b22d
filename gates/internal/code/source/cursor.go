package source

import (
	"iter"
	"slices"
	"strings"
)

// cursor answers questions about a file's tokens, by their index. An index past either end is safe.
type cursor struct {
	*File
	syntax *syntax
}

func cursorOn(file *File) cursor { return cursor{file, syntaxes()[file.Language]} }

// scope is a run of tokens that holds declarations.
type scope struct {
	from, to int
	owner    string
	depth    int
	test     bool // all that it declares serves tests
	exported bool // all that it declares is exported
	override bool // its methods implement a trait
}

// inside returns the scope within the bracket at open.
func (c cursor) inside(outer scope, open int) scope {
	outer.from = open + 1
	outer.to = c.closing(open)
	outer.depth++
	if outer.depth > maxDepth {
		c.Problem = ErrTooDeep
		outer.to = outer.from
	}
	return outer
}

// closing returns the index that ends the content of the bracket at open.
func (c cursor) closing(open int) int {
	if open >= len(c.pairs) {
		return len(c.pairs)
	}
	return max(open+1, int(c.pairs[open]))
}

// at returns token i, or an empty operator when there is none.
func (c cursor) at(i int) Token {
	if i < 0 || i >= len(c.Tokens) {
		return Token{Kind: Operator}
	}
	return c.Tokens[i]
}

func (c cursor) is(i int, text string) bool { return c.at(i).Text == text }

func (c cursor) isAny(i int, texts ...string) bool { return slices.Contains(texts, c.at(i).Text) }

func (c cursor) isWord(i int) bool { return c.at(i).Kind <= Keyword }

func (c cursor) isName(i int) bool { return c.at(i).Kind == Identifier }

// find returns the first of the texts that lies in no bracket between from and to, or else to.
func (c cursor) find(from, to int, texts ...string) int {
	for from < to && !c.isAny(from, texts...) {
		from = c.After(from)
	}
	return min(from, to)
}

// lineAfter returns the first token after i that starts a line outside brackets.
func (c cursor) lineAfter(i int) int {
	for i = c.After(i); !c.StartsLine(i); {
		i = c.After(i)
	}
	return min(i, len(c.Tokens))
}

// angleStep tells how a token changes the nesting of type arguments.
func angleStep(text string) int {
	switch text {
	case "<":
		return 1
	case "<<":
		return 2
	case ">", "/>":
		return -1
	case ">>":
		return -2
	}
	return 0
}

// afterAngles returns the index after the type arguments at i, or i if there are none.
func (c cursor) afterAngles(i int) int {
	if !c.is(i, "<") {
		return i
	}
	for j, depth, steps := i, 0, 0; j < len(c.Tokens) && steps < maxHead && !c.isAny(j, ";", ")", "}"); j, steps = c.After(j), steps+1 {
		depth += angleStep(c.Tokens[j].Text)
		if depth <= 0 {
			return j + 1
		}
	}
	return i
}

// beforeAngles returns the index before the type arguments that end at i, or i if none do.
func (c cursor) beforeAngles(i int) int {
	if angleStep(c.at(i).Text) >= 0 {
		return i
	}
	for j, depth := i, 0; j >= max(0, i-maxHead) && !c.isAny(j, ";", "{", "(", "&&", "||"); j-- {
		depth += angleStep(c.Tokens[j].Text)
		if depth >= 0 {
			return j - 1
		}
		if opener := c.Partner(j); opener >= 0 {
			j = min(j, opener)
		}
	}
	return i
}

// items yields the bounds of each item of a list with commas.
func (c cursor) items(from, to int) iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		for start := from; start < to; {
			end := start
			for end < to && !c.is(end, ",") {
				end = max(c.After(end), c.afterAngles(end))
			}
			if end > start && !yield(start, min(end, to)) {
				return
			}
			start = end + 1
		}
	}
}

// spell joins tokens, with one space where the source had any.
func (c cursor) spell(from, to int) string {
	to = min(to, len(c.Tokens))
	if to-from <= 1 {
		if from >= to {
			return ""
		}
		return c.at(from).Text
	}
	var out strings.Builder
	out.Grow(4 * (to - from))
	for i := from; i < to; i++ {
		if i > from && c.spaceBefore(i) {
			out.WriteByte(' ')
		}
		out.WriteString(c.Tokens[i].Text)
	}
	return out.String()
}

// touches reports whether token i follows the one before with no space.
func (c cursor) touches(i int) bool {
	before := c.at(i - 1)
	t := c.at(i)
	return before.Line == t.Line && before.Column+int32(len(before.Text)) == t.Column
}

func lastLine(t Token) int32 {
	if t.Kind != String {
		return t.Line
	}
	return t.Line + int32(strings.Count(t.Text, "\n"))
}

// isDirective reports whether the comment is a line for the preprocessor.
func (c cursor) isDirective(comment Comment) bool {
	return c.syntax.SlashComments && !c.syntax.HashComments && strings.HasPrefix(comment.Text, "#")
}

// dotted returns the index after the qualified name at i.
func (c cursor) dotted(i int) int {
	for c.isAny(i+1, ".", "::", `\`) && c.isWord(i+2) {
		i += 2
	}
	return i + 1
}

// span places a function among the tokens.
type span struct {
	start    int // of the declaration, with its decorators
	name     int
	from, to int // the body
	end      int // after the declaration
}

// block is the span of a function whose body is in the bracket at open.
func (c cursor) block(start, name, open int) span {
	return span{start: start, name: name, from: open + 1, to: c.closing(open), end: c.After(open)}
}

// spaceBefore reports whether spell puts a space before token i. A line break is one only where it parts words.
func (c cursor) spaceBefore(i int) bool {
	if c.Tokens[i].Line == c.Tokens[i-1].Line {
		return !c.touches(i)
	}
	return c.isWord(i) && (c.isWord(i-1) || c.is(i-1, ","))
}
