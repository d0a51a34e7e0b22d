package source

import (
	"gitgm/gates/internal/code/language"
)

// Declaration is a name that a file defines outside any function's body.
type Declaration struct {
	Name, Owner string
	Line        int
	Function    *Function // nil for a type, a field, a constant or a variable
}

// Symbol is the name as a reader would search for it.
func (d Declaration) Symbol() string { return (&Function{Name: d.Name, Owner: d.Owner}).Symbol() }

// declarers are the words that put a new name after them.
var declarers = []string{
	"type", "class", "struct", "enum", "interface", "trait", "protocol", "record", "object", "typealias",
	"const", "var", "let", "val", "static", "define",
}

// Declarations lists a file's functions and methods, and its top-level types with their members, constants and variables.
func (f *File) Declarations() []Declaration {
	var declared []Declaration
	isFunction := map[string]bool{}
	for i := range f.Functions {
		fn := &f.Functions[i]
		declared = append(declared, Declaration{Name: fn.Name, Owner: fn.Owner, Line: fn.Line, Function: fn})
		isFunction[fn.Symbol()] = true
	}
	names := nameReader{cursorOn(f)}
	for _, i := range names.topLevel() {
		if token := f.Tokens[i]; token.Kind == Identifier && !isFunction[token.Text] {
			declared = append(declared, Declaration{Name: token.Text, Line: int(token.Line)})
			for _, j := range names.members(i) {
				member := Declaration{Name: f.Tokens[j].Text, Owner: token.Text, Line: int(f.Tokens[j].Line)}
				if !isFunction[member.Symbol()] {
					declared = append(declared, member)
				}
			}
		}
	}
	return declared
}

// nameReader finds the names that a file declares besides its functions.
type nameReader struct{ cursor }

// topLevel returns the tokens that name the types, constants and variables whose line starts at the margin.
func (r nameReader) topLevel() []int {
	var names []int
	assignmentDeclares := r.syntax.Grammar == language.PythonGrammar || r.syntax.Grammar == language.RubyGrammar
	atMargin := false
	for i := 0; i < len(r.Tokens)-1; i = max(r.After(i), i+1) {
		if r.StartsLine(i) {
			atMargin = r.Tokens[i].Column == 0 && !r.is(i, "import")
		}
		switch declares := r.isAny(i, declarers...); {
		case !atMargin:
		case assignmentDeclares && r.Tokens[i].Column == 0 && r.isAny(i+1, "=", ":"):
			names = append(names, i)
			atMargin = false
		case declares && r.syntax.Grammar == language.GoGrammar && r.is(i+1, "("):
			for j := i + 2; j < r.After(i+1)-1; j = max(r.After(j), j+1) {
				if r.StartsLine(j) {
					names = append(names, j)
				}
			}
		case declares && !r.isAny(i+1, declarers...) && r.declaresNext(i):
			names = append(names, i+1)
			atMargin = false
		case r.is(i, "="):
			atMargin = false
		}
	}
	return names
}

// declaresNext tells C's "struct point {" from its "struct point origin" and "static int n".
func (r nameReader) declaresNext(declarer int) bool {
	if !r.syntax.Preprocessor {
		return !r.is(declarer, "define")
	}
	return r.is(declarer, "define") || r.isAny(declarer+2, "{", ":")
}
