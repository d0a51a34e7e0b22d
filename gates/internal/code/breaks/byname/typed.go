package byname

import (
	"strings"

	"gitgm/gates/internal/code/source"
)

// readTyped reads "Type name(...)" and "Type a = 1, b".
func (r braceReader) readTyped(s statement, in scope) {
	for i := s.head.From; i < s.head.To && r.syntax.Preprocessor; i = r.After(i) {
		if r.Is(i, "(") && r.Is(i+2, ")") && r.Is(i+3, "(", "[", ";", "=") && isMacro(r.text(i-1)) { // int CALLBACK(name)(...)
			r.mention(i+1, in)
		}
	}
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
	if found < 0 || !r.syntax.Preprocessor || !isMacro(r.text(found-1)) || r.Is(s.head.To, "{") {
		return found
	}
	// In "EXPORT(int) count;" and in "int count GUARDED_BY(lock);" the bracket is a macro's.
	if r.After(found) < s.head.To || r.IsName(found-2) && found-2 > s.head.From {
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
	d := declaration{name: r.Spell(s.head), at: s.head.From, span: s.Range, isPartial: true, isInherited: true}
	d.body = source.Range{From: s.head.To + 1, To: s.To}
	if scoped := r.Find(s.head.From, open, "~", "operator"); r.Is(scoped-1, "::") {
		d.owner = r.text(scoped - 2)
	} else if isFixture := len(r.byName[r.text(open+1)]) > 0; isFixture && r.Is(s.head.To, "{") && in.outer == nil {
		d.owner = r.text(open + 1)
	}
	r.add(d, in)
	for i := open + 1; i < r.Closing(open) && r.syntax.Preprocessor && !r.Is(s.head.To, "{"); i++ {
		r.mention(i, in)
	}
}

// mention records a name that a macro may declare.
func (r braceReader) mention(i int, in scope) {
	if r.IsName(i) {
		r.add(declaration{at: -1, name: r.text(i), line: int(r.At(i).Line), isPartial: true, isInherited: true}, in)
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
		d := r.member(s, at, in)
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
		isMacroCall := r.Is(i+1, "(") && !r.isPointerToFunction(i+1)
		if r.IsName(i) && !isMacroCall {
			at = i
		}
	}
	return at
}
