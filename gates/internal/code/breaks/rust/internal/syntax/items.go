package syntax

import (
	"strconv"

	"gitgm/gates/internal/code/source"
)

// item reads into a block the item whose attributes started at a position.
func (c *Cursor) item(block *Block, from int, attributes Attributes) {
	item := &Item{Attributes: attributes, FirstLine: c.lineAt(from), Visibility: c.visibility()}
	c.qualifiers(item)
	item.Line = c.Line()
	isMacro := c.Is("macro_rules") && c.Ahead(1).Text == "!"
	switch {
	case c.Take("use"):
		c.useTree(block, *item)
		c.Expect(";")
		return
	case c.Is("{"): // after extern "C"
		c.Group(func() { c.items(block, item.Condition) })
		return
	case isMacro:
		c.At += 2
		item.Kind = Macro
		item.Name = c.Skip()
		c.skipBody(item)
	case c.Is("crate") && c.Ahead(1).Text != "::":
		c.externCrate(item)
	case c.Take("impl"):
		c.impl(item)
	case c.Token().Kind == source.Keyword && !c.isSegment(), c.Is("union"):
		c.namedItem(item)
	default:
		if !c.macroCall(block, item) {
			return
		}
	}
	c.finish(block, item, from)
}

func (c *Cursor) finish(block *Block, item *Item, from int) {
	item.All = c.Since(from)
	item.EndLine = c.lineAt(c.At - 1)
	block.add(c.File, item)
}

// qualifiers passes the words before an item's keyword.
func (c *Cursor) qualifiers(item *Item) {
	for {
		isBeforeKeyword := c.Ahead(1).Kind == source.Keyword
		switch {
		case c.Take("async"):
			item.IsAsync = true
		case c.Is("unsafe", "extern"), c.Token().Kind == source.String:
			c.Skip()
		case c.Is("const", "default", "auto", "safe") && isBeforeKeyword:
			c.Skip()
		default:
			return
		}
	}
}

func (c *Cursor) externCrate(item *Item) {
	c.Skip()
	item.Kind = ExternCrate
	item.Name = c.Skip()
	item.Path = Path{Line: item.Line, IsGlobal: true, Segments: []Segment{{Name: item.Name}}}
	if c.Take("as") {
		item.Name = c.Name()
	}
	c.Expect(";")
}

var itemKinds = map[string]Kind{
	"mod": Module, "fn": Function, "const": Constant, "static": Constant, "struct": Struct,
	"union": Union, "enum": Enum, "type": Alias, "trait": Trait,
}

// namedItem reads an item that starts with its keyword and its name.
func (c *Cursor) namedItem(item *Item) {
	kind, isKnown := itemKinds[c.Skip()]
	if !isKnown {
		c.Fail()
		return
	}
	c.Take("mut")
	item.Kind = kind
	item.Name = c.Name()
	from := c.At
	c.generics(item)
	c.head(item)
	c.where(item)
	item.Head = c.Since(from)
	switch {
	case c.Take(";"):
	case c.Take("="):
		c.definition(item, from)
	case kind == Function:
		c.skipBody(item)
	case kind == Struct || kind == Union:
		c.fields(item)
	case kind == Enum:
		c.members(item, c.variant)
	default:
		c.Group(func() { item.Members = c.block() })
	}
}

// head reads what follows an item's generics.
func (c *Cursor) head(item *Item) {
	switch {
	case item.Kind == Function:
		c.List(func() { c.param(item) })
		if c.Take("->") {
			item.Type = c.Type()
		}
	case item.Kind == Struct && c.Is("("):
		c.fields(item)
	case item.Kind == Constant:
		c.Expect(":")
		item.Type = c.Type()
	case c.Take(":"):
		item.Traits = c.bounds()
	}
}

// definition reads what follows the "=" of a constant or an alias.
func (c *Cursor) definition(item *Item, head int) {
	item.HasBody = true
	from := c.At
	if item.Kind == Alias {
		item.Type = c.Type()
		item.Head = c.Since(head)
	}
	c.SkipTo(";")
	if item.Kind == Constant {
		item.Body = c.Since(from)
	}
	c.Expect(";")
}

func (c *Cursor) impl(item *Item) {
	item.Kind = Impl
	c.generics(item)
	from := c.At
	c.Take("!")
	item.Type = c.Type()
	if c.Take("for") {
		item.Traits = []*Type{item.Type}
		item.Type = c.Type()
	}
	item.Head = c.Since(from)
	c.where(item)
	c.Group(func() { item.Members = c.block() })
}

func (c *Cursor) param(item *Item) {
	// A parameter that may be left out, like C's "...", leaves the count open.
	if c.Attributes().Condition != "" || c.Is("...") {
		item.IsRewritten = true
	}
	from := c.At
	c.SkipTo(":", ",")
	pattern := c.Since(from)
	isSelf := pattern.To > from && c.File.Tokens[pattern.To-1].Text == "self"
	var declared *Type
	if c.Take(":") && !c.Take("...") {
		declared = c.Type()
	}
	switch {
	case !isSelf:
		item.Params = append(item.Params, Param{pattern, declared})
	case declared != nil:
		item.Receiver = ByOtherType
	case c.File.Tokens[from].Text != "&":
		item.Receiver = ByValue
	case c.File.Tokens[pattern.To-2].Text == "mut":
		item.Receiver = ByMutableReference
	default:
		item.Receiver = ByReference
	}
}

// members reads a list of fields or variants.
func (c *Cursor) members(owner *Item, read func(member *Item)) {
	owner.Members = &Block{}
	c.List(func() {
		from := c.At
		member := &Item{FirstLine: c.Line()}
		member.Attributes = c.Attributes()
		member.IsRewritten = false // only a derive reads the attributes of a member
		member.Visibility = c.visibility()
		member.Line = c.Line()
		read(member)
		c.finish(owner.Members, member, from)
	})
}

func (c *Cursor) fields(owner *Item) {
	owner.Shape = Positional
	if c.Is("{") {
		owner.Shape = Braced
	}
	c.members(owner, func(field *Item) {
		field.Kind = Field
		if owner.Kind == Variant {
			field.Visibility = Public
		}
		if owner.Shape == Braced {
			field.Name = c.Name()
			c.Expect(":")
		} else {
			field.Name = strconv.Itoa(len(owner.Members.Items))
		}
		from := c.At
		field.Type = c.Type()
		field.Head = c.Since(from)
	})
}

func (c *Cursor) variant(variant *Item) {
	variant.Kind = Variant
	variant.Visibility = Public
	variant.Name = c.Name()
	from := c.At
	if c.IsGroup() {
		c.fields(variant)
	}
	variant.Head = c.Since(from)
	if c.Take("=") {
		from = c.At
		c.SkipTo(",")
		variant.Body = c.Since(from)
	}
}
