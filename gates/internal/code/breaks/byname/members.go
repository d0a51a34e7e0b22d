package byname

import (
	"gitgm/gates/internal/code/source"
)

// member starts the declaration of a function or a value with what its modifiers say.
func (r braceReader) member(s statement, at int, in scope) declaration {
	isFileOnly := r.has(s, at, "private", "fileprivate") || r.syntax.Preprocessor && r.has(s, at, "static") && !isHeader(r.path)
	return declaration{
		at: at, span: s.Range,
		isInherited: r.has(s, s.head.To, "override", "Override", "actual"),
		isPartial:   r.has(s, at, "partial", "expect", "extern", "template"),
		isPrivate:   in.outer == nil && isFileOnly,
		isOnType:    r.has(s, at, "static", "class"),
	}
}

// addFunctionAt records the function whose parameters are in the bracket at open.
func (r braceReader) addFunctionAt(d declaration, s statement, open int, in scope) {
	d.kind = function
	d.params = r.parametersIn(open+1, r.Closing(open))
	if r.Is(s.head.To, "{", "=", "=>") && !r.Is(s.head.To+1, "0") {
		d.body = source.Range{From: s.head.To + 1, To: s.To}
		if r.Is(s.head.To, "{") {
			d.body.To = min(s.To, r.Closing(s.head.To))
		}
	} else if r.syntax.Preprocessor {
		d.isPartial = true
	} else {
		d.isRequired = in.outer != nil && in.outer.isAbstract && !r.has(s, d.at, "native", "external", "extern", "optional", "partial", "expect")
	}
	// A method that calls its parent's overrides it, with or without a mark.
	for i := d.body.From; i < d.body.To && !d.isInherited; i++ {
		d.isInherited = r.Is(i+2, r.text(d.at)) && r.names.Super.Has(r.text(i)) && r.Selects(i+1)
	}
	if r.Is(open+1, "this") && len(d.params) > 0 && r.names.Extensible { // a C# extension method
		extension := d
		extension.owner = d.params[0].typeName
		extension.params = d.params[1:]
		extension.isPartial = true
		r.add(extension, scope{Range: in.Range})
	}
	if r.add(d, in).isConstructor {
		r.addFields(d.params, in, false)
	}
}

// readKeywordFunction reads "fun name(...): Type".
func (r braceReader) readKeywordFunction(s statement, keyword int, in scope) {
	open := r.Find(r.AfterAngles(keyword+1), s.head.To, "(")
	if !r.Is(open, "(") {
		return
	}
	at := r.BeforeAngles(open - 1)
	if r.text(keyword) == r.constructorName() {
		at = keyword
	} else if at == keyword {
		return
	}
	d := r.member(s, at, in)
	d.owner = r.extended(at)
	if arrow := r.Find(r.After(open), s.head.To, "->", ":"); arrow < s.head.To && at != keyword {
		d.result = r.typeIn(arrow+1, r.Find(arrow, s.head.To, "where"))
	}
	r.addFunctionAt(d, s, open, in)
}

// extended gives the type in "fun Type.name", or "".
func (r braceReader) extended(name int) string {
	if !r.Is(name-1, ".", "?.") {
		return ""
	}
	return r.text(r.BeforeAngles(name - 2))
}

// readKeywordValues reads "val name: Type = value" and "case a, b".
func (r braceReader) readKeywordValues(s statement, keyword int, in scope) {
	for from, to := range r.Items(r.AfterAngles(keyword+1), s.To) {
		end := r.Find(from, to, ":", "=", "{", "(", "by", "get", ";")
		if end == from && r.IsName(from) { // it is named like one of those words
			end++
		}
		if !r.IsWord(end - 1) {
			continue
		}
		d := r.member(s, end-1, in)
		d.span.To = to
		if from > keyword+1 {
			d.span.From = from
		}
		d.owner = r.extended(d.at)
		if r.Is(end, ":") {
			d.result = r.typeIn(end+1, r.Find(end, to, "=", "{", "by", "get"))
		} else if r.Is(end, "=") && r.Is(end+2, "(") && r.After(end+2) == to {
			d.result = r.text(end + 1)
		}
		d.isPartial = d.isPartial || r.Is(end, "(") // Swift's cases may differ in their labels alone
		r.add(d, in)
	}
}
