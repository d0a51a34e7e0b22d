package byname

import (
	"strings"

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

// readTyped reads "Type name(...)" and "Type a = 1, b".
func (r braceReader) readTyped(s statement, in scope) {
	open := r.parametersAt(s)
	if open < 0 {
		r.readTypedValues(s, in)
		return
	}
	at := r.BeforeAngles(open - 1)
	first := at
	for r.Is(first-1, "::", ".") && r.IsName(r.BeforeAngles(first-2)) && first > s.head.From {
		first = r.BeforeAngles(first - 2)
	}
	isConstructor := in.outer != nil && in.outer.name == r.text(at) || first < at
	if first == s.head.From && !isConstructor || r.has(s, at, "operator", "~") {
		r.readMacro(s, open, in)
		return
	}
	d := r.member(s, at, in)
	d.result = r.typeIn(s.head.From, first)
	if first < at {
		d.owner = r.text(r.BeforeAngles(at - 2))
		d.isPartial = d.isPartial || r.Is(at-1, ".") || r.Is(at-2, ">")
	}
	if r.has(s, at, "typedef", "delegate") {
		r.add(declaration{at: at, span: s.Range, isPartial: true}, in)
		return
	}
	r.addFunctionAt(d, s, open, in)
}

// parametersAt finds the bracket of a function's parameters, or returns -1. Macros may stand before and after it.
func (r braceReader) parametersAt(s statement) int {
	known := r.functions[s.head.To+1]
	found := -1
	for i := s.head.From; i < s.head.To; i = r.AfterDecorators(max(r.After(i), r.AfterAngles(i))) {
		name := r.BeforeAngles(i - 1)
		if r.Is(i, ":") && found >= 0 {
			break
		}
		if !r.Is(i, "(") || !r.IsName(name) || r.isPointerToFunction(i) {
			continue
		}
		if known != nil && known.Name == r.text(name) {
			return i
		}
		if found < 0 || isMacro(r.text(r.BeforeAngles(found-1))) {
			found = i
		}
	}
	// In "EXPORT(int) count;" the bracket is a macro's.
	if found >= 0 && r.syntax.Preprocessor && r.After(found) < s.head.To && isMacro(r.text(found-1)) && !r.Is(s.head.To, "{") {
		return -1
	}
	return found
}

func (r braceReader) isPointerToFunction(open int) bool {
	return r.Is(open, "(") && r.Is(open+1, "*", "^") && r.IsName(open+2)
}

func isMacro(name string) bool {
	return strings.ToUpper(name) == name || strings.HasPrefix(name, "__attribute") || name == "__declspec"
}

// readMacro takes each name in the call of a macro for one that it may declare. A test's body holds none.
func (r braceReader) readMacro(s statement, open int, in scope) {
	r.add(declaration{name: r.Spell(s.head), at: s.head.From, span: s.Range, isPartial: true, isInherited: true}, in)
	for i := open + 1; i < r.Closing(open) && r.syntax.Preprocessor && !r.Is(s.head.To, "{"); i++ {
		if r.IsName(i) {
			r.add(declaration{at: -1, name: r.text(i), line: int(r.At(i).Line), isPartial: true, isInherited: true}, in)
		}
	}
}

func (r braceReader) readTypedValues(s statement, in scope) {
	end := s.To
	if r.Is(s.head.To, "{", "=>") {
		end = s.head.To
	}
	at := r.declaratorAt(s.head.From, r.Find(s.head.From, s.head.To, ":"))
	if at > s.head.From && !r.has(s, s.head.To, "operator") {
		r.readDeclarators(s, source.Range{From: s.head.From, To: end}, r.typeIn(s.head.From, at), -1, in)
	}
}

// readDeclarators records the names in "a = 1, *b, c[2]", but for the one that the type itself has taken.
func (r braceReader) readDeclarators(s statement, list source.Range, result string, taken int, in scope) {
	for from, to := range r.Items(list.From, list.To) {
		at := r.declaratorAt(from, r.Find(from, to, "=", ":", ";"))
		if at < 0 || at == taken {
			continue
		}
		d := r.member(statement{s.Range, s.head}, at, in)
		if from > s.head.From {
			d.span = source.Range{From: from, To: to}
		}
		if !r.Is(at+1, "[", ")") {
			d.result = result
		}
		if r.has(s, s.head.To, "typedef") {
			d.kind = typeName
			d.parents = []string{d.result}
		}
		// C takes "int n;" any number of times.
		isTentative := r.syntax.Preprocessor && in.outer == nil && r.Find(at, to, "=") == to
		d.isPartial = d.isPartial || isTentative && d.kind != typeName
		if r.Is(at-1, "::", ".") {
			d.owner = r.text(r.BeforeAngles(at - 2))
		}
		r.add(d, in)
	}
}

// declaratorAt finds the name in the first item of a list of declarators, or returns -1.
func (r braceReader) declaratorAt(from, to int) int {
	at := -1
	for i := from; i < to && !r.Is(i, ","); i = max(r.After(i), r.AfterAngles(i)) {
		if r.isPointerToFunction(i) {
			return i + 2
		}
		if r.IsName(i) && !(r.Is(i+1, "(") && !r.isPointerToFunction(i+1)) {
			at = i
		}
	}
	return at
}
