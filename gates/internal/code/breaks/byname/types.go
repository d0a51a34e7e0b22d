package byname

import (
	"slices"
	"strings"

	"gitgm/gates/internal/code/language"
	"gitgm/gates/internal/code/source"
)

// readType records a class, a struct or an enum, and its members.
func (r braceReader) readType(s statement, keyword int, in scope) {
	hasBody := r.Is(s.head.To, "{")
	at := r.typeNameAt(keyword, s.head.To)
	d := declaration{
		kind: typeName, at: at, span: s.Range,
		isPartial:  r.has(s, keyword+1, "partial", "extension", "expect", "template") || r.syntax.Preprocessor && !hasBody,
		isAbstract: r.has(s, keyword+1, "abstract", "sealed", "interface", "trait", "protocol", "enum"),
		isPrivate:  in.outer == nil && r.has(s, keyword, "private", "fileprivate", "file"),
	}
	d.isInherited = r.has(s, keyword, "actual")
	inner := scope{outer: in.outer, space: in.space, depth: in.depth}
	if hasBody {
		inner = r.inside(in, s.head.To)
		d.body = inner.Range
	}
	isTypedef := r.has(s, keyword, "typedef")
	if at < 0 && isTypedef && hasBody && r.IsName(inner.To+1) {
		d.at = inner.To + 1
	}
	if at >= 0 {
		d.parents = r.parentsIn(at+1, s.head.To)
	}
	if d.at >= 0 { // the members of a struct with no name belong to the type around it
		inner.outer = r.add(d, in)
	}
	if hasBody && r.syntax.Preprocessor {
		r.readDeclarators(s, source.Range{From: inner.To + 1, To: s.To}, r.text(d.at), d.at, in)
	}
	if r.has(s, keyword+1, "enum") && !r.names.ValueWords.Has("case") {
		inner.From = r.readConstants(inner, in, r.Is(keyword, "enum") && r.syntax.Preprocessor)
	}
	first := len(r.declared)
	r.readPrimaryConstructor(s, at, inner)
	r.read(inner)
	isPlainClass := r.Is(keyword, "class") && !d.isPartial && r.names.DefaultConstructor
	if isPlainClass && d.at >= 0 {
		r.addDefaultConstructor(inner, r.declared[first:])
	}
}

// typeNameAt passes over qualifiers and macros, as in "class API a::Name final : Base". It returns -1 if there is no name.
func (r braceReader) typeNameAt(keyword, end int) int {
	at := -1
	for i := keyword + 1; i < end && !r.Is(i, ":", "<", "final"); i = r.After(i) {
		if r.IsName(i) {
			at = i
		}
		if !r.syntax.Preprocessor && r.IsName(i) && !r.Is(i+1, ".") {
			break
		}
	}
	return at
}

// readConstants records those of an enum, and returns where its other members start.
func (r braceReader) readConstants(inner, around scope, areUnscoped bool) int {
	end := r.Find(inner.From, inner.To, ";")
	for from, to := range r.Items(inner.From, end) {
		d := declaration{at: r.AfterDecorators(from), span: source.Range{From: from, To: to}}
		if !r.IsName(d.at) {
			continue
		}
		if !areUnscoped {
			r.add(d, inner)
			continue
		}
		if inner.outer != around.outer {
			d.space = inner.outer.name
		}
		r.add(d, around)
	}
	return end
}

// readPrimaryConstructor reads the parameters in the head of a record or of a Kotlin class, which may be fields too.
func (r braceReader) readPrimaryConstructor(s statement, name int, inner scope) {
	if name < 0 || r.syntax.Preprocessor {
		return
	}
	open := r.Find(name, r.Find(name, s.head.To, ":", "extends"), "(")
	if explicit := r.Find(name, s.head.To, "constructor"); r.Is(explicit, "constructor") {
		open = explicit + 1
	}
	if !r.Is(open, "(") {
		return
	}
	params := r.parametersIn(open+1, r.Closing(open))
	r.add(declaration{kind: function, at: name, params: params}, inner)
	r.addFields(params, inner, r.syntax.Grammar == language.TypeFirst)
}

// addFields records the parameters of a constructor that are fields too.
func (r braceReader) addFields(params []parameter, in scope, areAll bool) {
	for _, p := range params {
		if areAll || p.isField {
			r.add(declaration{name: p.name, at: -1, line: p.line, result: p.typeName, isInherited: p.isOverride}, in)
		}
	}
}

// addDefaultConstructor adds the one that the language does. Where constructors have a name, a parent's is inherited.
func (r braceReader) addDefaultConstructor(inner scope, members []*declaration) {
	class := inner.outer
	hasOwn := slices.ContainsFunc(members, func(d *declaration) bool { return d.isConstructor && d.outer == class })
	inherits := r.Language.Functions.Constructor != "" && len(class.parents) > 0
	if !hasOwn && !inherits {
		r.add(declaration{kind: function, name: class.name, at: class.at, isPartial: true}, inner)
	}
}

// typeIn gives the last name of the type that some tokens spell, or "" for an array, a function or a union.
// A smart pointer stands for what it points to.
func (o *outline) typeIn(from, to int) string {
	name := ""
	for i := from; i < min(to, from+longestHead); i = max(o.After(i), o.AfterAngles(i)) {
		switch {
		case o.Is(i, "[", "(", "|"):
			return ""
		case o.Is(i, "<") && strings.HasSuffix(name, "_ptr"):
			return o.text(o.Find(i+1, o.AfterAngles(i), ",", ">", ">>", "<") - 1)
		case o.IsWord(i) && !qualifiers.Has(o.text(i)):
			name = o.text(i)
		}
	}
	return name
}

// qualifiers stand beside a type, or in the place of one that is inferred.
const qualifiers language.Words = `const final static public private protected internal readonly volatile inline extern virtual
	abstract override var val let auto dynamic register ref out in inout struct enum explicit constexpr async self Self`
