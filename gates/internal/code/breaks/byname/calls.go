package byname

import "gitgm/gates/internal/code/source"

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
	var to int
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
		if o.IsWord(from) && isLabelled && !o.Is(from, "object") {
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
