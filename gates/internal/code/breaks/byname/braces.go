package byname

import (
	"slices"

	"gitgm/gates/internal/code/language"
	"gitgm/gates/internal/code/source"
)

// braceReader reads the declarations of a language with braces. It cuts a scope into statements, and judges each by its head.
type braceReader struct {
	*outline
	// functions are those that package source has found, by the first token of their bodies.
	functions map[int]*source.Function
}

func newBraceReader(o *outline) braceReader {
	r := braceReader{o, map[int]*source.Function{}}
	for i := range o.Functions {
		r.functions[o.Functions[i].BodyStart] = &o.Functions[i]
	}
	return r
}

// statement is one declaration. Its head starts after any annotations, and ends at its body or its value.
type statement struct {
	source.Range
	head source.Range
}

// longestHead bounds the search for the end of a head, in tokens outside brackets.
const longestHead = 400

func (r braceReader) read(in scope) {
	for i := in.From; i < in.To; {
		s := r.statementAt(i, in.To)
		r.readStatement(s, in)
		i = max(s.To, i+1)
	}
}

func (r braceReader) statementAt(from, limit int) statement {
	start := min(r.AfterDecorators(from), limit)
	s := statement{source.Range{From: from, To: limit}, source.Range{From: start, To: -1}}
	hasValue := false
	for i := start; i < limit; i = r.After(i) {
		isLabel := r.Is(i, ":") && r.Is(i-1, "public", "private", "protected", "slots", "signals")
		startsAnother := r.syntax.NoSemicolons && i > start && r.StartsLine(i) && !r.continues(i) && !r.isLateConstructor(s, i)
		if startsAnother {
			s.To = i
			break
		}
		if s.head.To < 0 && r.Is(i, "{", "=", "=>", ";") && !r.Is(i-1, "operator") && !r.isInitializer(start, i) {
			s.head.To = i
			hasValue = r.Is(i, "=", "=>")
		}
		endsBody := r.Is(i, "{") && s.head.To >= 0 && !hasValue && !r.goesOnAfterBody(s, r.After(i))
		if isLabel || endsBody || r.Is(i, ";") {
			s.To = min(r.After(i), limit)
			break
		}
	}
	if s.head.To < 0 {
		s.head.To = s.To
	}
	s.head.To = min(s.head.To, start+longestHead*10)
	return s
}

// continues reports whether the line that starts at i belongs to the declaration above.
func (r braceReader) continues(i int) bool {
	endsType := r.Is(i-1, "?", "*") && (r.IsWord(i) || r.Is(i, "@"))
	return !endsType && r.JoinsLines(i) || r.Is(i, "{", "where")
}

// isLateConstructor spots a Kotlin class's constructor on the line below its name.
func (r braceReader) isLateConstructor(s statement, i int) bool {
	at := r.AfterDecorators(i)
	if r.Is(at, "public", "private", "protected", "internal", "actual") {
		at++
	}
	isInClassHead := s.head.To < 0 && i < s.head.From+longestHead && r.Find(s.head.From, i, "class") < i
	return isInClassHead && r.Is(at, "constructor")
}

// isInitializer spots the brace of C++'s "Type() : member{value} {", and the = of "template <class T = int>".
func (r braceReader) isInitializer(start, i int) bool {
	if !r.syntax.Preprocessor {
		return false
	}
	isMember := r.Is(i, "{") && r.Is(i-2, ":", ",") && r.Is(r.After(i), ",", "{")
	return isMember || r.Is(start, "template") && i < r.AfterAngles(start+1)
}

// goesOnAfterBody spots C's "struct {...} name;" and the value of a C# property.
func (r braceReader) goesOnAfterBody(s statement, next int) bool {
	if !r.syntax.Preprocessor {
		return r.Is(next, "=")
	}
	isType := r.Find(s.head.From, s.head.To, "struct", "union", "enum") < s.head.To
	return isType && r.functions[s.head.To+1] == nil && !r.StartsLine(next)
}

func (r braceReader) readStatement(s statement, in scope) {
	if s.head.From >= s.head.To || r.Is(s.head.From, "import", "package", "friend") {
		return
	}
	keyword := r.keywordOf(s)
	word := r.text(keyword)
	hasBody := r.Is(s.head.To, "{")
	switch {
	case r.Is(s.head.From, "use") && in.outer != nil: // a PHP trait
		in.outer.parents = append(in.outer.parents, r.parentsIn(s.head.From+1, s.head.To)...)
	case keyword >= 0 && word == r.names.AliasWord:
		r.readAlias(s, keyword, in)
	case r.Is(s.head.From, "use", "using", "global"):
	case r.syntax.BlockWords.Has(word), word == "object" && r.Is(keyword-1, "companion"):
		if word == "namespace" {
			in.space = r.text(s.head.To - 1)
		}
		if hasBody {
			r.read(r.inside(in, s.head.To))
		}
	case r.syntax.TypeWords.Has(word), word == "enum":
		r.readType(s, keyword, in)
	case r.names.ValueWords.Has(word):
		r.readKeywordValues(s, keyword, in)
	case keyword >= 0:
		r.readKeywordFunction(s, keyword, in)
	case r.syntax.TypeBeforeName && (r.syntax.Grammar == language.TypeFirst || in.outer != nil):
		r.readTyped(s, in)
	}
}

// keywordOf finds the word of a head that says what is declared, or returns -1.
func (r braceReader) keywordOf(s statement) int {
	isFunction := r.functions[s.head.To+1] != nil && r.syntax.Grammar == language.TypeFirst
	for i := s.head.From; i < s.head.To && !isFunction; i = r.AfterDecorators(max(r.After(i), r.AfterAngles(i))) {
		word := r.text(i)
		switch {
		case !r.IsWord(i) || r.Selects(i-1):
		case r.syntax.TypeWords.Has(word) || word == "enum":
			if r.declaresType(s, i) {
				return i
			}
		case r.syntax.BlockWords.Has(word):
			if r.Is(s.head.To, "{") || word == "namespace" {
				return i
			}
		case r.syntax.FunctionWords.Has(word) && !r.Is(i+1, "interface"), r.names.ValueWords.Has(word),
			word == r.names.AliasWord, word == "constructor" && r.syntax.FunctionWords != "":
			return i
		}
	}
	return -1
}

// declaresType tells "class A {" from "class func f", "enum class A" and C's "struct a value;".
func (r braceReader) declaresType(s statement, keyword int) bool {
	if r.Is(keyword+1, "class", "struct", "func", "var", "let") {
		return false
	}
	if r.syntax.Preprocessor {
		return r.Is(s.head.To, "{") || keyword+2 == s.head.To
	}
	return r.IsName(keyword+1) || r.Is(keyword-1, "companion")
}

// has reports whether one of the modifiers or annotations stands before a token.
func (r braceReader) has(s statement, before int, modifiers ...string) bool {
	before = min(before, s.head.From+longestHead)
	return r.Find(s.From, before, modifiers...) < before
}

func (r braceReader) readAlias(s statement, keyword int, in scope) {
	if r.Is(keyword+1, "namespace") {
		return
	}
	if !r.Is(s.head.To, "=") { // using std::swap;
		r.add(declaration{at: s.head.To - 1, span: s.Range, isPartial: true, isInherited: true}, in)
		return
	}
	target := r.typeIn(s.head.To+1, s.To)
	r.add(declaration{kind: typeName, at: keyword + 1, span: s.Range, parents: []string{target}, isAbstract: true, isPrivate: r.has(s, keyword, "private")}, in)
}

// parentsIn lists the last name of each type in the head of a class.
func (r braceReader) parentsIn(from, to int) []string {
	var parents []string
	to = r.Find(from, to, "where", "permits")
	for i := from; i < to; i = max(r.After(i), r.AfterAngles(i)) {
		isQualifier := r.Is(i+1, ".", "::", `\`)
		if r.IsName(i) && !isQualifier && !slices.Contains(headWords, r.text(i)) && !r.Is(i-1, "@", "by") {
			parents = append(parents, r.text(i))
		}
	}
	return parents
}

// headWords are no types, though the lexer may take them for names: a C header may hold C++.
var headWords = []string{"public", "private", "protected", "internal", "virtual", "final", "constructor", "by"}
