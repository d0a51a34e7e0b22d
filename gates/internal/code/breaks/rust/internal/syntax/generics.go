package syntax

// Generic is a type parameter or a constant one.
type Generic struct {
	Name       string
	HasDefault bool
	// Default is nil for a constant.
	Default *Type
}

// Bound is "T: A + B", among the generics or after "where".
type Bound struct {
	Subject *Type
	Traits  []*Type
}

// skipBinder passes "for<'a>".
func (c *Cursor) skipBinder() {
	if c.Is("for") && c.Ahead(1).Text == "<" {
		c.SkipTo(">")
		c.Skip()
	}
}

// bounds reads "A + B + 'a", and returns the traits.
func (c *Cursor) bounds() []*Type {
	var traits []*Type
	for {
		c.Take("?")
		switch {
		case c.IsLifetime():
			c.Skip()
		case c.Take("use"):
			c.GenericArgs(&Segment{})
		case c.StartsPath() || c.Is("for", "("):
			traits = append(traits, c.Type())
		}
		if !c.Take("+") {
			return traits
		}
	}
}

// generics reads "<T: A, const N: usize>", if that is at hand.
func (c *Cursor) generics(item *Item) {
	if !c.Take("<") {
		return
	}
	for !c.Done() && !c.Is(">") {
		c.Attributes()
		if c.IsLifetime() {
			c.SkipTo(",", ">")
		} else {
			c.generic(item)
		}
		if !c.Take(",") {
			break
		}
	}
	c.Expect(">")
}

func (c *Cursor) generic(item *Item) {
	isConstant := c.Take("const")
	subject := &Type{Form: PathType, Path: Path{Line: c.Line()}}
	generic := Generic{Name: c.Name()}
	subject.Path.Segments = []Segment{{Name: generic.Name}}
	if isConstant {
		c.SkipTo(",", ">", "=")
	}
	if c.Take(":") {
		item.Bounds = append(item.Bounds, Bound{subject, c.bounds()})
	}
	generic.HasDefault = c.Take("=")
	if isConstant {
		c.SkipTo(",", ">")
	} else if generic.HasDefault {
		generic.Default = c.Type()
	}
	item.Generics = append(item.Generics, generic)
}

// where reads a where clause, if one is at hand.
func (c *Cursor) where(item *Item) {
	if !c.Take("where") {
		return
	}
	for !c.Done() && !c.Is("{", ";", "=") {
		if c.IsLifetime() {
			c.SkipTo(",", "{", ";")
		} else {
			subject := c.Type()
			c.Expect(":")
			item.Bounds = append(item.Bounds, Bound{subject, c.bounds()})
		}
		if !c.Take(",") {
			return
		}
	}
}
