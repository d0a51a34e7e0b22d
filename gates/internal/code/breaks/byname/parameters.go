package byname

import (
	"fmt"
	"strings"
)

// parameter is one of a function's.
type parameter struct {
	name string
	// label is what a call must write before the argument: Swift's label, or a Ruby keyword.
	label string
	// written is the type as it stands, and typeName its last name.
	written, typeName string
	line              int

	isOptional bool
	isRest     bool // it takes any number of arguments
	isField    bool // it declares a field too
	isOverride bool
}

// String is all that a caller relies on.
func (p parameter) String() string {
	return fmt.Sprint(p.label, " ", p.name, " ", p.written, " ", p.isOptional, p.isRest)
}

func (o *outline) parametersIn(from, to int) []parameter {
	var params []parameter
	for from, to := range o.Items(from, to) {
		from = o.AfterDecorators(from)
		end := o.Find(from, to, "=")
		read := o.Params(from, to)
		if o.isRuby() && o.Is(from, "&") || o.Is(from, "void") && from+1 == to {
			continue
		}
		has := func(words ...string) bool { return o.Find(from, end, words...) < end }
		p := parameter{
			line:    int(o.At(from).Line),
			isRest:  has("...", "vararg") || o.Is(from, "params") && o.syntax.ImportsNamespaces || o.isRuby() && o.Is(from, "*", "**"),
			isField: has("val", "var", "public", "private", "protected", "readonly"), isOverride: has("override"),
		}
		p.isOptional = end < to
		if len(read) > 0 {
			p.name = strings.Trim(read[0].Name, "$`")
			p.written = read[0].Type
			p.isOptional = p.isOptional || o.isRuby() && read[0].Optional
		}
		colon := o.Find(from, end, ":")
		switch {
		case o.isRuby():
			if colon < end {
				p.label = p.name
			}
		case o.syntax.TypeBeforeName:
			if p.name != "" && !o.Is(end-1, "]") {
				p.typeName = o.typeIn(from, end-1)
			}
		default:
			p.typeName = o.typeIn(colon+1, end)
		}
		if o.names.Labels && !o.Is(from, "_") {
			p.label = o.nameAt(from)
		}
		params = append(params, p)
	}
	return params
}
