package syntax

import "gitgm/gates/internal/code/source"

// Attributes are what the "#[...]" before an item, a statement or an arm say.
type Attributes struct {
	// Condition is the text of each cfg. It is empty for what is always compiled.
	Condition string
	Derives   []Path
	// FilePath is the "path" of a module.
	FilePath string
	IsTest   bool
	// IsRewritten is set under an attribute macro, which may turn the item into anything.
	IsRewritten bool

	hasInnerCondition bool
}

// inertAttributes leave an item's name, signature and members as they are written. They go by a path's first name.
const inertAttributes WordList = `allow warn deny forbid expect doc inline cold must_use deprecated repr non_exhaustive
	track_caller ignore should_panic macro_use macro_export no_mangle export_name link link_name link_section used
	unsafe target_feature automatically_derived default global_allocator rustfmt clippy diagnostic coverage
	serde serde_as schemars clap command arg group value structopt error from source strum prost rkyv sqlx
	async_trait tracing instrument pyo3 pyclass pymethods`

// Attributes reads those at hand. It passes inner ones, which are about the block around them.
func (c *Cursor) Attributes() Attributes {
	var attributes Attributes
	for c.Take("#") {
		if c.Take("!") {
			attributes.hasInnerCondition = attributes.hasInnerCondition || c.Ahead(1).Text == "cfg"
			c.Skip()
			continue
		}
		c.Group(func() { c.attribute(&attributes, false) })
	}
	return attributes
}

func (c *Cursor) attribute(attributes *Attributes, isConditional bool) {
	name := c.Skip()
	switch {
	case name == "cfg":
		attributes.Condition += c.File.Text(c.Inside())
	case name == "cfg_attr":
		c.Group(func() {
			c.SkipTo(",")
			for c.Take(",") && !c.Done() {
				c.attribute(attributes, true)
			}
		})
	case name == "test" || name == "bench":
		attributes.IsTest = true
	case name == "derive":
		c.List(func() { attributes.Derives = append(attributes.Derives, c.Path()) })
	case name == "path" && !isConditional:
		attributes.FilePath = source.Unquote(c.Ahead(1).Text)
	case !inertAttributes.Has(name):
		attributes.IsRewritten = true
	}
	c.SkipTo(",")
}

func (c *Cursor) visibility() Visibility {
	if !c.Take("pub") {
		return Private
	}
	// In a tuple struct, brackets after "pub" may be the field's type.
	isRestricted := c.Is("(") && (c.Ahead(1).Text == "in" || c.Ahead(2).Text == ")")
	restricted, isKnown := restrictions[c.Ahead(1).Text]
	if !isRestricted || !isKnown {
		return Public
	}
	c.Skip()
	return restricted
}

var restrictions = map[string]Visibility{"self": Private, "super": InParent, "crate": InCrate, "in": InCrate}
