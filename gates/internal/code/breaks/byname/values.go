package byname

import (
	"slices"
	"strings"

	"gitgm/gates/internal/code/source"
)

// The types of literals. No declared type has such a name.
const (
	textLiteral   = "a text"
	numberLiteral = "a number"
	truthLiteral  = "true or false"
	// libraryType is some type that is surely not the project's.
	libraryType = "a library's type"
)

// typeOf works out the type of the value that ends at token i.
func (r *resolver) typeOf(o *outline, i, depth int) typeRef {
	for n := 0; n < 2 && o.Is(i, "?", "!") && o.Touches(i); n++ {
		i--
	}
	token := o.At(i)
	switch {
	case depth > deepest:
	case token.Kind == source.String && strings.HasPrefix(token.Text, `"`):
		return typeRef{textLiteral, o}
	case token.Kind == source.Number:
		return typeRef{numberLiteral, o}
	case o.Is(i, "true", "false"):
		return typeRef{truthLiteral, o}
	case o.Is(i, ")") && o.Partner(i) > 0:
		open := o.Partner(i)
		if callee := o.BeforeAngles(open - 1); o.IsName(callee) {
			return r.typeOfName(o, callee, depth)
		}
		if o.Is(open+1, "new") && o.chainEnd(open+1) == i-1 {
			return r.typeOf(o, i-1, depth+1)
		}
	case o.IsWord(i) && (!o.Is(i, "case", "return") || o.Selects(i-1)):
		return r.typeOfName(o, i, depth)
	}
	return typeRef{}
}

// typeOfName gives the type of a variable, what a function returns, or a type itself.
func (r *resolver) typeOfName(o *outline, i, depth int) typeRef {
	word := o.text(i)
	isBare := !o.Selects(i - 1)
	switch {
	case isBare && o.names.Self.Has(word):
		return typeRef{o.typeAround(i), o}
	case isBare && o.names.Super.Has(word):
		return o.parentAround(i)
	case o.isNew(i):
		return typeRef{word, o}
	case o.isRuby() && word == "new" && !isBare:
		return r.typeOf(o, i-2, depth+1)
	case !isBare && !o.names.Extensible && (word == "class" || word == "getClass"):
		return typeRef{libraryType, o}
	}
	if b, isBound := o.lookUpLocal(i); isBound && isBare {
		if b.valueEnd > 0 {
			return r.typeOf(o, b.valueEnd, depth+1)
		}
		return typeRef{b.typeName, o}
	}
	if o.isRuby() && isConstant(word) || o.Is(i+1, "::") && word[0] != '$' {
		return r.unlessValue(o, i, depth)
	}
	if o.isRuby() || isBare && word[0] == '$' {
		return typeRef{}
	}
	m := r.meaningAt(o, i, depth)
	declared := slices.Concat(m.sure, m.doubtful)
	if m.isLocal || len(m.sure) == 0 && !isBare {
		return typeRef{}
	}
	if len(m.sure) > 0 {
		declared = m.sure
	}
	if len(declared) == 0 && !o.Is(i+1, "(") { // a library's type, or a value that is declared elsewhere
		return typeRef{word, o}
	}
	return commonType(declared)
}

// unlessValue takes a name for a type's, unless it is known to be a constant's.
func (r *resolver) unlessValue(o *outline, i, depth int) typeRef {
	if slices.ContainsFunc(r.meaningAt(o, i, depth).sure, func(d *declaration) bool { return d.kind != typeName }) {
		return typeRef{}
	}
	// Terminal::Table is not the project's Report::Table.
	t := typeRef{o.text(i), o}
	isElsewhere := func(d *declaration) bool { return d.isMember() && d.owner != o.text(i-2) }
	if o.Is(i-1, "::") && o.IsName(i-2) && slices.ContainsFunc(r.typesNamed(t, o, t.name), isElsewhere) {
		return typeRef{libraryType, o}
	}
	return t
}

func commonType(declared []*declaration) typeRef {
	var common typeRef
	for i, d := range declared {
		t := typeRef{d.result, d.file}
		if d.kind == typeName {
			t.name = d.name
		}
		if i > 0 && t.name != common.name {
			return typeRef{}
		}
		common = t
	}
	return common
}

// isNew reports whether the name at i is the type in "new a.Type".
func (o *outline) isNew(i int) bool {
	if o.isRuby() || o.Is(i+1, ".", "::", `\`) {
		return false
	}
	for steps := 0; steps < deepest && o.Is(i-1, ".", "::") && o.IsName(i-2); steps++ {
		i -= 2
	}
	return o.Is(i-1, "new")
}

// typeAround names the type whose code token i is in, or returns "".
func (o *outline) typeAround(i int) string {
	holder := o.holders()[i]
	switch {
	case holder == nil:
		return ""
	case holder.kind == typeName:
		return holder.name
	}
	return holder.owner
}

func (o *outline) parentAround(i int) typeRef {
	holder := o.holders()[i]
	if holder == nil || holder.outer == nil || len(holder.outer.parents) == 0 {
		return typeRef{}
	}
	return typeRef{holder.outer.parents[0], o}
}
