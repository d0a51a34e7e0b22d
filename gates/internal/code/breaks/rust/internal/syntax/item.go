package syntax

import "gitgm/gates/internal/code/source"

// Block is the items of a module, or those that stand among a function's statements.
type Block struct {
	Items []*Item
	// Named has the items by name, which may be given twice.
	Named map[string][]*Item
	Globs []*Item
	// Calls are the macros that are called for the items that they make, and Mentions the names that are given to them.
	Calls    []*Item
	Mentions map[string]bool
	// HasCondition is set by "#![cfg(...)]".
	HasCondition bool
	// IsBroken is set if some of the block cannot be read, so that it may declare anything.
	IsBroken bool

	// isLocal is set in a function, where most macros are given expressions.
	isLocal bool
}

// Item is a declaration, or a member of one.
type Item struct {
	Kind       Kind
	Name       string
	Visibility Visibility
	Attributes
	// Line is the name's. FirstLine is that of the first attribute.
	FirstLine, Line, EndLine int
	// All spans the item with its attributes. Head is what follows the name, up to the Body or the members.
	All, Head, Body Span
	// HasBody is set for a function, constant or associated type that is more than declared.
	HasBody bool

	Generics []Generic
	Bounds   []Bound
	// Type is that of a field, constant or alias, a function's result, or what an impl is for.
	Type *Type
	// Traits are a trait's supertraits, or the one that an impl implements.
	Traits []*Type
	// Members are the fields, the variants, the associated items, or the items of an inline module.
	Members *Block
	Shape   Shape

	Params   []Param
	Receiver Receiver
	IsAsync  bool

	// Path is what an import or an extern crate leads to, or the macro that is called.
	Path Path
	// IsModuleOnly is set for "use a::{self}", which brings in no function or macro of that name.
	IsModuleOnly bool
}

// Kind says what an item is.
type Kind int

// The kinds of item.
const (
	Module Kind = iota
	Use
	Glob
	ExternCrate
	Function
	Constant // or a static
	Struct
	Union
	Enum
	Variant
	Field
	Alias // or an associated type
	Trait
	Impl
	Macro // defined by macro_rules
	MacroCall
)

// Visibility says who may name an item.
type Visibility int

// The visibilities.
const (
	Private Visibility = iota
	InParent
	InCrate
	Public
)

// Shape says how the fields of a struct or a variant are written.
type Shape int

// The shapes.
const (
	Unit Shape = iota
	Positional
	Braced
)

// Receiver says how a method takes self.
type Receiver int

// The receivers.
const (
	NoReceiver Receiver = iota
	ByValue
	ByReference
	ByMutableReference
	ByOtherType // such as "self: Arc<Self>"
)

// Param is a function's parameter, other than self.
type Param struct {
	Pattern Span
	Type    *Type
}

// Member returns the members of a name.
func (i *Item) Member(name string) []*Item {
	if i.Members == nil {
		return nil
	}
	return i.Members.Named[name]
}

// MemberList returns the members in their order.
func (i *Item) MemberList() []*Item {
	if i.Members == nil {
		return nil
	}
	return i.Members.Items
}

func (b *Block) add(file *File, item *Item) {
	b.Items = append(b.Items, item)
	switch {
	case item.Kind == Glob:
		b.Globs = append(b.Globs, item)
	case item.Kind == MacroCall:
		b.Calls = append(b.Calls, item)
		if b.Mentions == nil {
			b.Mentions = map[string]bool{}
		}
		for i := item.Body.From; i < item.Body.To; i++ {
			if file.Tokens[i].Kind == source.Identifier && (!b.isLocal || !file.isUse(i)) {
				b.Mentions[file.Tokens[i].Text] = true
			}
		}
	case item.Name != "" && item.Name != "_":
		if b.Named == nil {
			b.Named = map[string][]*Item{}
		}
		b.Named[item.Name] = append(b.Named[item.Name], item)
	}
}
