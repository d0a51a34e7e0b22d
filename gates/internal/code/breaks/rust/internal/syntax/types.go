package syntax

import (
	"strings"

	"gitgm/gates/internal/code/source"
)

// Type is a type as it is written.
type Type struct {
	Form TypeForm
	Path Path
	// Parts are what a reference, slice or tuple holds, or the traits of a Bounded type.
	Parts     []*Type
	IsMutable bool
}

// TypeForm says how a type is written.
type TypeForm int

// The forms of type.
const (
	OtherType TypeForm = iota // "_", a pointer, a function, a macro or a constant
	PathType
	ReferenceType
	TupleType
	SliceType // or an array
	BoundedType
	NeverType
)

// Path is a name with its qualifiers.
type Path struct {
	Segments []Segment
	Line     int
	// IsGlobal is set after a leading "::".
	IsGlobal bool
	// Qualifiers are T and Trait of "<T as Trait>::name".
	Qualifiers []*Type
}

// Segment is one name of a path.
type Segment struct {
	Name string
	// Args are the generic arguments less the lifetimes, or the inputs of "Fn(A, B)".
	Args []*Type
	// Outputs are the T of "Item = T" and of "Fn() -> T".
	Outputs []*Type
}

// Last is the path's last name.
func (p Path) Last() string {
	if len(p.Segments) == 0 {
		return ""
	}
	return p.Segments[len(p.Segments)-1].Name
}

// IsBare reports whether the path is one name.
func (p Path) IsBare() bool { return len(p.Segments) == 1 && !p.IsGlobal && p.Qualifiers == nil }

// String gives the names, without generic arguments.
func (p Path) String() string {
	names := make([]string, len(p.Segments))
	for i, segment := range p.Segments {
		names[i] = segment.Name
	}
	return strings.Join(names, "::")
}

// StartsPath reports whether a path is at hand.
func (c *Cursor) StartsPath() bool { return c.isSegment() || c.Is("::", "<") }

func (c *Cursor) isSegment() bool { return c.IsName() || c.Is("self", "super", "crate") }

// Path reads the path of a value or a pattern, in which generic arguments follow "::".
func (c *Cursor) Path() Path { return c.path(false) }

func (c *Cursor) path(isType bool) Path {
	path := Path{Line: c.Line()}
	if c.Take("<") {
		path.Qualifiers = append(path.Qualifiers, c.Type())
		if c.Take("as") {
			path.Qualifiers = append(path.Qualifiers, c.Type())
		}
		c.Expect(">")
	}
	path.IsGlobal = c.Take("::")
	for {
		if !c.isSegment() {
			c.Fail()
		}
		segment := Segment{Name: c.Skip()}
		isTurbofish := c.Is("::") && c.Ahead(1).Text == "<"
		switch {
		case isTurbofish:
			c.Skip()
			c.GenericArgs(&segment)
		case isType && c.Is("<"):
			c.GenericArgs(&segment)
		case isType && c.Is("("):
			c.callSignature(&segment)
		}
		path.Segments = append(path.Segments, segment)
		if !c.Take("::") {
			return path
		}
	}
}

// GenericArgs reads "<A, B>" into a segment.
func (c *Cursor) GenericArgs(segment *Segment) {
	c.Expect("<")
	for !c.Done() && !c.Is(">") {
		isConstant := c.Is("{", "-", "true", "false") || c.Token().Kind == source.Number || c.Token().Kind == source.String
		switch {
		case c.IsLifetime():
			c.Skip()
		case isConstant:
			c.SkipTo(",", ">")
			segment.Args = append(segment.Args, &Type{})
		default:
			c.genericArg(segment)
		}
		if !c.Take(",") {
			break
		}
	}
	c.Expect(">")
}

func (c *Cursor) genericArg(segment *Segment) {
	arg := c.Type()
	switch {
	case c.Take("="):
		segment.Outputs = append(segment.Outputs, c.Type())
	case c.Take(":"):
		segment.Outputs = append(segment.Outputs, c.bounds()...)
	default:
		segment.Args = append(segment.Args, arg)
	}
}

// callSignature reads "(A, B) -> C".
func (c *Cursor) callSignature(segment *Segment) {
	c.List(func() {
		if c.IsName() && c.Ahead(1).Text == ":" {
			c.At += 2
		}
		if !c.Take("...") {
			segment.Args = append(segment.Args, c.Type())
		}
	})
	if c.Take("->") {
		segment.Outputs = append(segment.Outputs, c.Type())
	}
}

// Type reads a type.
func (c *Cursor) Type() *Type {
	c.Descend()
	defer c.Ascend()
	c.skipBinder()
	switch c.Text() {
	case "&", "&&":
		return c.reference()
	case "*":
		c.Skip()
		c.Skip() // const or mut
		return &Type{Parts: []*Type{c.Type()}}
	case "(":
		return c.tuple()
	case "[":
		slice := &Type{Form: SliceType}
		c.Group(func() {
			slice.Parts = []*Type{c.Type()}
			c.SkipRest()
		})
		return slice
	case "dyn", "impl":
		c.Skip()
		return &Type{Form: BoundedType, Parts: c.bounds()}
	case "fn", "unsafe", "extern":
		c.SkipTo("(")
		var signature Segment
		c.callSignature(&signature)
		return &Type{Parts: append(signature.Args, signature.Outputs...)}
	case "!":
		c.Skip()
		return &Type{Form: NeverType}
	case "_":
		c.Skip()
		return &Type{}
	}
	path := c.path(true)
	if c.Take("!") {
		c.Skip()
		return &Type{}
	}
	return &Type{Form: PathType, Path: path}
}

func (c *Cursor) reference() *Type {
	isDouble := c.Skip() == "&&"
	if c.IsLifetime() {
		c.Skip()
	}
	reference := &Type{Form: ReferenceType, IsMutable: c.Take("mut")}
	reference.Parts = []*Type{c.Type()}
	if isDouble {
		return &Type{Form: ReferenceType, Parts: []*Type{reference}}
	}
	return reference
}

func (c *Cursor) tuple() *Type {
	tuple := &Type{Form: TupleType}
	endsInComma := c.File.Tokens[c.Inside().To-1].Text == ","
	c.List(func() { tuple.Parts = append(tuple.Parts, c.Type()) })
	if len(tuple.Parts) == 1 && !endsInComma {
		return tuple.Parts[0]
	}
	return tuple
}
