package syntax

import (
	"slices"

	"gitgm/gates/internal/code/source"
)

// maxDepth is how deep types, patterns, expressions and items may nest.
const maxDepth = 150

// Cursor reads a span of tokens. After what it cannot read it has Failed, and is Done with the group that it is in.
type Cursor struct {
	File   *File
	At     int
	Failed bool

	end   int
	depth int
}

// Cursor starts at a span's first token.
func (f *File) Cursor(span Span) *Cursor { return &Cursor{File: f, At: span.From, end: span.To} }

// Done reports whether the span, or the group that is being read, is at its end.
func (c *Cursor) Done() bool { return c.At >= c.end }

// Token returns the token at hand, or at the end an empty operator.
func (c *Cursor) Token() Token { return c.Ahead(0) }

// Ahead returns a later token.
func (c *Cursor) Ahead(count int) Token {
	if c.At+count >= c.end {
		return Token{Kind: source.Operator}
	}
	return c.File.Tokens[c.At+count]
}

// Text is that of the token at hand.
func (c *Cursor) Text() string { return c.Token().Text }

// Is reports whether the token at hand is one of these.
func (c *Cursor) Is(texts ...string) bool { return slices.Contains(texts, c.Text()) }

// IsName reports whether the token at hand is an identifier.
func (c *Cursor) IsName() bool { return c.IsNameAhead(0) }

// IsNameAhead reports whether a later token is an identifier.
func (c *Cursor) IsNameAhead(count int) bool { return c.Ahead(count).Kind == source.Identifier }

// IsLifetime reports whether the token at hand is a lifetime or a label.
func (c *Cursor) IsLifetime() bool { return c.Token().Kind == source.Keyword && c.Text()[0] == '\'' }

// IsGroup reports whether the token at hand opens brackets.
func (c *Cursor) IsGroup() bool { return c.Token().closer > 0 }

// Line is that of the token at hand.
func (c *Cursor) Line() int { return c.lineAt(c.At) }

func (c *Cursor) lineAt(i int) int {
	if len(c.File.Tokens) == 0 {
		return 1
	}
	return int(c.File.Tokens[max(0, min(i, len(c.File.Tokens)-1))].line)
}

// Since is the span from an earlier position to here.
func (c *Cursor) Since(from int) Span { return Span{from, max(from, c.At)} }

// Fail gives up the rest of the group.
func (c *Cursor) Fail() {
	c.Failed = true
	c.At = c.end
}

// Skip passes a token, or a whole group, and returns the first token's text.
func (c *Cursor) Skip() string {
	token := c.Token()
	c.At = min(c.end, max(c.At, int(token.closer))+1)
	return token.Text
}

// SkipTo passes tokens and groups until one of these is at hand.
func (c *Cursor) SkipTo(texts ...string) {
	for !c.Done() && !c.Is(texts...) {
		c.Skip()
	}
}

// SkipRest passes what is left of the group.
func (c *Cursor) SkipRest() { c.At = c.end }

// Take passes the token at hand if it has this text.
func (c *Cursor) Take(text string) bool {
	if c.Text() != text {
		return false
	}
	c.Skip()
	return true
}

// Expect passes a token that must be at hand.
func (c *Cursor) Expect(text string) {
	if !c.Take(text) {
		c.Fail()
	}
}

// Name passes an identifier that must be at hand.
func (c *Cursor) Name() string {
	if !c.IsName() {
		c.Fail()
	}
	return c.Skip()
}

// Inside is the span within the group at hand.
func (c *Cursor) Inside() Span { return Span{c.At + 1, max(c.At+1, int(c.Token().closer))} }

// Descend counts one more level of nesting, which Ascend ends. Past the limit the cursor fails.
func (c *Cursor) Descend() {
	c.depth++
	if c.depth > maxDepth {
		c.Fail()
	}
}

// Ascend ends a level of nesting.
func (c *Cursor) Ascend() { c.depth-- }

// Group has all of the group at hand read, and passes it.
func (c *Cursor) Group(read func()) {
	c.Descend()
	defer c.Ascend()
	if !c.IsGroup() {
		c.Fail()
		return
	}
	outer := c.end
	inside := c.Inside()
	c.At = inside.From
	c.end = inside.To
	read()
	c.Failed = c.Failed || !c.Done()
	c.At = inside.To + 1
	c.end = outer
}

// Revisit has an earlier span read, and comes back.
func (c *Cursor) Revisit(span Span, read func()) {
	at := c.At
	end := c.end
	c.At = span.From
	c.end = span.To
	read()
	c.Failed = c.Failed || !c.Done()
	c.At = at
	c.end = end
}

// List has each entry of the group at hand read. Commas part them.
func (c *Cursor) List(read func()) {
	c.Group(func() {
		for !c.Done() {
			read()
			if !c.Done() {
				c.Expect(",")
			}
		}
	})
}
