package syntax

import (
	"slices"
	"strings"

	"gitgm/gates/internal/code/source"
)

// block reads items up to the end of the group. A failure stays in the block, which is then broken.
func (c *Cursor) block() *Block {
	block := &Block{}
	hadFailed := c.Failed
	c.Failed = false
	c.items(block, "")
	block.IsBroken = c.Failed
	c.Failed = hadFailed
	return block
}

// items reads into a block items that are all under one condition.
func (c *Cursor) items(block *Block, condition string) {
	for !c.Done() {
		from := c.At
		attributes := c.Attributes()
		attributes.Condition += condition
		block.HasCondition = block.HasCondition || attributes.hasInnerCondition
		if !c.Done() && !c.Take(";") {
			c.item(block, from, attributes)
		}
	}
}

// LocalItems finds the items among the statements that are left in the group, and does not move.
// A macro counts if mayDeclare says so of its name. The result is nil if there is nothing.
func (c *Cursor) LocalItems(mayDeclare func(macro string) bool) *Block {
	scan := *c
	scan.Failed = false
	block := Block{isLocal: true}
	for !scan.Done() {
		from := scan.At
		attributes := scan.Attributes()
		if scan.startsItem() {
			scan.item(&block, from, attributes)
			continue
		}
		if name, bracket := scan.macroAhead(); bracket != "" && mayDeclare(name) {
			call := &Item{Kind: MacroCall, Path: scan.Path()}
			scan.Skip()
			call.Body = scan.Inside()
			input := c.File.Cursor(call.Body)
			isData := c.File.IsKeyed(call.Body) || input.Is("{") && c.File.IsKeyed(input.Inside())
			if !isData {
				block.add(c.File, call)
			}
		}
		scan.SkipTo(";", "{")
		scan.Skip()
	}
	block.IsBroken = scan.Failed
	if len(block.Items) == 0 && !block.IsBroken {
		return nil
	}
	found := block
	return &found
}

// macroAhead returns the last name of the macro whose call is at hand, and the bracket after it.
func (c *Cursor) macroAhead() (name, bracket string) {
	i := 0
	for c.Ahead(i+1).Text == "::" {
		i += 2
	}
	isCall := c.Ahead(i).Kind == source.Identifier && c.Ahead(i+1).Text == "!" && c.Ahead(i+2).closer > 0
	if !isCall {
		return "", ""
	}
	return c.Ahead(i).Text, c.Ahead(i + 2).Text
}

// IsBracedMacro reports whether "name! { ... }" is at hand.
func (c *Cursor) IsBracedMacro() bool {
	_, bracket := c.macroAhead()
	return bracket == "{"
}

// SkipItem passes the item at hand, if a statement starts with one.
func (c *Cursor) SkipItem() bool {
	if !c.startsItem() {
		return false
	}
	if c.Is("use", "const", "static", "type") && c.Ahead(1).Text != "fn" {
		c.SkipTo(";")
		c.Skip()
		return true
	}
	c.SkipTo(";", "{")
	c.Skip()
	return true
}

func (c *Cursor) startsItem() bool {
	next := c.Ahead(1)
	switch c.Text() {
	case "pub", "use", "fn", "struct", "enum", "mod", "trait", "impl", "type", "extern", "static":
		return true
	case "const", "unsafe", "async":
		return !slices.Contains([]string{"{", "move", "|", "||"}, next.Text)
	case "union":
		return next.Kind == source.Identifier
	case "macro_rules":
		return next.Text == "!"
	}
	return false
}

// conditionalItems reads what a macro such as cfg_if holds: items that are compiled as they stand, or not at all.
func (c *Cursor) conditionalItems(block *Block, condition string) {
	c.Group(func() {
		if !c.Is("if") {
			c.items(block, condition+c.ownCondition())
		}
		for !c.Done() {
			c.SkipTo("{")
			c.conditionalItems(block, condition)
		}
	})
}

// ownCondition stands for a condition that is not read, and so is unlike those of other branches.
func (c *Cursor) ownCondition() string {
	return "macro " + c.File.Text(Span{max(0, c.At-conditionTokens), c.At})
}

// conditionTokens is how many tokens before a branch tell it from its alternatives.
const conditionTokens = 12

// macroCall reads the call of a macro that stands in an item's place.
func (c *Cursor) macroCall(block *Block, item *Item) (isItem bool) {
	item.Kind = MacroCall
	item.Path = c.Path()
	c.Expect("!")
	if strings.HasPrefix(item.Path.Last(), "cfg_") && c.Is("{") {
		c.conditionalItems(block, item.Condition)
		return false
	}
	c.skipBody(item)
	return true
}

// skipBody passes the group at hand, which is the item's Body.
func (c *Cursor) skipBody(item *Item) {
	if !c.IsGroup() {
		c.Fail()
		return
	}
	item.Body = c.Inside()
	item.HasBody = true
	c.Skip()
}

// maxSegments is the longest path of an import.
const maxSegments = 32

// useTree adds an item for each name and glob of an import. The item that is given has what they share.
func (c *Cursor) useTree(block *Block, leaf Item) {
	leaf.Path.IsGlobal = c.Take("::") || leaf.Path.IsGlobal
	leaf.Path.Segments = slices.Clone(leaf.Path.Segments)
	for c.isSegment() && len(leaf.Path.Segments) < maxSegments {
		leaf.Path.Segments = append(leaf.Path.Segments, Segment{Name: c.Skip()})
		if !c.Take("::") {
			c.useName(block, leaf)
			return
		}
	}
	if c.Is("{") {
		c.List(func() { c.useTree(block, leaf) })
		return
	}
	c.Expect("*")
	leaf.Kind = Glob
	c.addLeaf(block, leaf)
}

func (c *Cursor) useName(block *Block, leaf Item) {
	segments := leaf.Path.Segments
	if len(segments) > 1 && leaf.Path.Last() == "self" {
		leaf.Path.Segments = segments[:len(segments)-1]
		leaf.IsModuleOnly = true
	}
	leaf.Kind = Use
	leaf.Name = leaf.Path.Last()
	if c.Take("as") {
		leaf.Name = c.Name()
	}
	c.addLeaf(block, leaf)
}

func (c *Cursor) addLeaf(block *Block, leaf Item) {
	leaf.Line = c.lineAt(c.At - 1)
	leaf.EndLine = leaf.Line
	leaf.Path.Line = leaf.Line
	block.add(c.File, &leaf)
}
