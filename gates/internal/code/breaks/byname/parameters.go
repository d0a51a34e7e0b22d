package byname

import (
	"fmt"
	"strings"

	"gitgm/gates/internal/code/source"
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

// call is the arguments after a name.
type call struct {
	file *outline
	// name is the callee's token, and end the index after the arguments.
	name, end int
	arguments []argument
	// isSpread is set when the count of arguments cannot be told.
	isSpread   bool
	hasClosure bool
}

type argument struct {
	label string
	source.Range
}

// callAt reads the call of the name at i.
func (o *outline) callAt(i int) (call, bool) {
	c := call{file: o, name: i}
	open := o.AfterAngles(i + 1)
	from := open + 1
	to := from
	switch {
	case o.isShell():
		return c, false
	case o.Is(open, "(") && !o.StartsLine(open) && (!o.isRuby() || o.Touches(open)):
		to = o.Closing(open)
		c.end = o.After(open)
	case o.isRuby():
		from = i + 1
		to = o.commandEnd(from)
		c.isSpread = o.Is(from, "=", "(", "[", "-", "*", "&", "<<", "::", "->", "!") && !o.StartsLine(from) && !o.Touches(from)
	default:
		return c, false
	}
	c.hasClosure = o.syntax.TrailingClosures && o.Is(c.end, "{")
	for from, to := range o.Items(from, to) {
		a := argument{Range: source.Range{From: from, To: to}}
		isLabelled := o.Is(from+1, ":") || o.Is(from+1, "=") && o.syntax.TrailingClosures
		if o.IsWord(from) && isLabelled {
			a.label = o.nameAt(from)
			a.From += 2
		}
		isSpread := o.Is(from, "...") || o.Is(from, "*", "**") && !o.syntax.TypeBeforeName || o.Is(to-1, "...")
		// "a < b, c > d" reads like one generic type, and Ruby's pairs make one hash.
		isAmbiguous := o.Find(from, to, ",") < to && !o.Is(from, "new") || o.isRuby() && o.Find(from, to, "=>") < to
		c.isSpread = c.isSpread || isSpread || isAmbiguous
		if !o.isRuby() || !o.Is(from, "&") {
			c.arguments = append(c.arguments, a)
		}
	}
	return c, true
}

// commandEnd returns the index after the arguments of a Ruby call with no brackets.
func (o *outline) commandEnd(from int) int {
	startsValue := o.At(from).Kind != source.Operator && (o.At(from).Kind != source.Keyword || o.Is(from, "nil", "true", "false", "self"))
	if !startsValue || o.StartsLine(from) {
		return from
	}
	i := from
	for i < min(len(o.Tokens), from+longestHead) && !o.Is(i, "do", "if", "unless", "while", "and", "or", "then", "end", ")", "}", "]", ";") {
		if i > from && o.StartsLine(i) && !o.JoinsLines(i) {
			break
		}
		i = o.After(i)
	}
	return i
}
