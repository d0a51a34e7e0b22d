package source

import "iter"

// Cursor lends the readers' ways of stepping through tokens to other packages. An index past either end is safe.
type Cursor struct {
	*File
	c cursor
}

// Cursor returns one for the file.
func (f *File) Cursor() Cursor { return Cursor{f, cursorOn(f)} }

// At returns token i, or an empty operator when there is none.
func (c Cursor) At(i int) Token { return c.c.at(i) }

// Is reports whether token i is one of the texts.
func (c Cursor) Is(i int, texts ...string) bool { return c.c.isAny(i, texts...) }

// IsName reports whether token i is a word, and no keyword.
func (c Cursor) IsName(i int) bool { return c.c.isName(i) }

// IsWord reports whether token i is a name or a keyword.
func (c Cursor) IsWord(i int) bool { return c.c.isWord(i) }

// Selects reports whether token i joins a qualifier to a member.
func (c Cursor) Selects(i int) bool { return i >= 0 && i < len(c.Tokens) && callReader{c.c}.selects(i) }

// Touches reports whether token i follows the one before with no space.
func (c Cursor) Touches(i int) bool { return c.c.touches(i) }

// Find returns the first of the texts that lies in no bracket between from and to, or else to.
func (c Cursor) Find(from, to int, texts ...string) int { return c.c.find(from, to, texts...) }

// Closing returns the index that ends the content of the bracket at open.
func (c Cursor) Closing(open int) int { return c.c.closing(open) }

// AfterAngles returns the index after the type arguments at i, or i if there are none.
func (c Cursor) AfterAngles(i int) int { return c.c.afterAngles(i) }

// BeforeAngles returns the index before the type arguments that end at i, or i if none do.
func (c Cursor) BeforeAngles(i int) int { return c.c.beforeAngles(i) }

// AfterDecorators returns the index after the annotations and attributes at i.
func (c Cursor) AfterDecorators(i int) int { return headReader{c.c}.afterDecorators(i, nil) }

// Items yields the bounds of each item of a list with commas.
func (c Cursor) Items(from, to int) iter.Seq2[int, int] { return c.c.items(from, to) }

// Params reads the parameters between from and to.
func (c Cursor) Params(from, to int) []Param { return headReader{c.c}.paramList(from, to) }

// JoinsLines reports whether an operator ties token i, which starts a line, to the line above.
func (c Cursor) JoinsLines(i int) bool { return i > 0 && i < len(c.Tokens) && c.c.joinsLines(i) }

// IsCommand reports whether the name at i is called with no brackets, as in Ruby and in a shell.
func (c Cursor) IsCommand(i int) bool {
	return c.IsName(i) && c.c.syntax.bareCall != nil && c.c.syntax.bareCall(c.c, i)
}
