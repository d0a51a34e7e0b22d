package byname

import (
	"slices"

	"gitgm/gates/internal/code/language"
)

// fits reports whether a call may be one of this declaration.
func (r *resolver) fits(c call, d *declaration) bool {
	// In C, "f()" says nothing of the parameters.
	isUnstated := d.file.Language == language.C && c.file.Language == language.C && len(d.params) == 0 && d.at >= 0 && d.file.Is(d.at+2, ")")
	if d.kind != function || c.isSpread || isUnstated {
		return true
	}
	taken, isMatched := c.match(d.params)
	if !isMatched {
		return false
	}
	for i, p := range d.params {
		a, isGiven := taken[i]
		isPlain := isGiven && !p.isRest && p.typeName != "" && c.file.chainEnd(a.From) == a.To-1
		if isPlain && !r.mayPass(r.typeOf(c.file, a.To-1, 0), typeRef{p.typeName, d.file}) {
			return false
		}
	}
	return d.isConstructor || r.suitsResult(c, d)
}

// match gives parameters their arguments, by the parameter's index. It reports false if an argument or a parameter is left over.
func (c call) match(params []parameter) (map[int]argument, bool) {
	names := c.file.names
	taken := map[int]argument{}
	hasRest := slices.ContainsFunc(params, func(p parameter) bool { return p.isRest })
	hasLabels := slices.ContainsFunc(params, func(p parameter) bool { return p.label != "" })
	hasHash := false
	next := 0
	for _, a := range c.arguments[:min(len(c.arguments), longestHead)] {
		if a.label != "" && c.file.isRuby() && !hasLabels { // the keywords make one hash
			a.label = ""
			if hasHash {
				continue
			}
			hasHash = true
		}
		i := slices.IndexFunc(params[next:], func(p parameter) bool { return p.label == "" }) + next
		if a.label != "" {
			i = slices.IndexFunc(params, func(p parameter) bool { return p.label == a.label || !hasLabels && !names.Labels && p.name == a.label })
		} else if i < next {
			i = -1
		} else {
			next = i + 1
		}
		if i >= 0 {
			taken[i] = a
		} else if !hasRest && (!names.SpareArguments || a.label != "") {
			return nil, false
		}
	}
	return taken, c.givesAllRequired(params, taken)
}

func (c call) givesAllRequired(params []parameter, taken map[int]argument) bool {
	lacking := 0
	for i, p := range params {
		_, isGiven := taken[i]
		isRequired := !p.isOptional && !p.isRest
		switch {
		case isRequired && !isGiven:
			lacking++
		case !isRequired && isGiven && c.file.isRuby() && p.label == "" && slices.ContainsFunc(params[i:], isRequiredInPlace):
			lacking-- // Ruby fills the required ones first
		}
	}
	// Swift may have several closures after the bracket.
	return lacking <= 0 || c.hasClosure && (lacking == 1 || c.file.names.Labels && c.file.Is(c.file.After(c.end)+1, ":"))
}

func isRequiredInPlace(p parameter) bool { return !p.isOptional && !p.isRest && p.label == "" }

// plainTypes groups the built-in types whose values one group never takes from another.
var plainTypes = map[string]language.Words{
	textLiteral:   "String string",
	numberLiteral: "int long short byte float double decimal uint ulong Int Long Short Float Double Integer",
	truthLiteral:  "boolean bool Boolean Bool",
}

func plainType(name string) string {
	for literal, names := range plainTypes {
		if name == literal || names.Has(name) {
			return literal
		}
	}
	return ""
}

// mayPass is false only if a value plainly does not suit a type.
func (r *resolver) mayPass(given, wanted typeRef) bool {
	if given.name == "" || wanted.name == "" || given.name == wanted.name {
		return true
	}
	o := given.in
	plainGiven := plainType(given.name)
	plainWanted := plainType(wanted.name)
	switch {
	case o.syntax.Preprocessor || o.syntax.InPage && plainGiven != "" && plainWanted != "": // they turn plain values into each other
		return true
	case plainGiven != "" && plainWanted != "":
		return plainGiven == plainWanted
	case o.names.Converts:
		return true
	case plainGiven != "":
		return !r.isClass(wanted)
	case plainWanted != "":
		return !r.isClass(given)
	}
	l := r.lineageOf(given, o, given.name)
	return !r.isClass(given) || !r.isClass(wanted) || l.hasGaps || slices.Contains(l.names, wanted.name)
}

// isClass reports whether a type is the project's own, and no other name for one.
func (r *resolver) isClass(t typeRef) bool {
	types := r.typesNamed(t, t.in, t.name)
	isAlias := func(d *declaration) bool { return d.body.To == 0 && d.isAbstract }
	return len(types) > 0 && !slices.ContainsFunc(types, isAlias)
}

// suitsResult judges "Type name = call(...);" and "return call(...);".
func (r *resolver) suitsResult(c call, d *declaration) bool {
	o := c.file
	start := c.name
	for steps := 0; steps < deepest && o.Selects(start-1) && o.IsWord(start-2); steps++ {
		start -= 2
	}
	if !o.Is(c.end, ";") || d.result == "" {
		return true
	}
	wanted := ""
	if holder := o.holders()[c.name]; o.Is(start-1, "return") && holder != nil && o.openerOf(start) == holder.body.From-1 {
		wanted = holder.result
	} else if at := o.typeBefore(start - 2); o.Is(start-1, "=") && at >= 0 {
		wanted = o.typeIn(at, start-2)
	}
	if d.result == "void" && !o.syntax.InPage && !d.file.Is(d.at-1, "*") {
		return !o.Is(start-1, "=") && (wanted == "" || wanted == "void" || o.syntax.Preprocessor)
	}
	return r.mayPass(typeRef{d.result, d.file}, typeRef{wanted, o})
}
