package source

import "slices"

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
	for _, i := range f.topLevelNames() {
		if token := f.Tokens[i]; token.Kind == Identifier && !isFunction[token.Text] {
			declared = append(declared, Declaration{Name: token.Text, Line: int(token.Line)})
			for _, j := range f.members(i) {
				member := Declaration{Name: f.Tokens[j].Text, Owner: token.Text, Line: int(f.Tokens[j].Line)}
				if !isFunction[member.Symbol()] {
					declared = append(declared, member)
				}
			}
		}
	}
	return declared
}

func (f *File) topLevelNames() []int {
	var names []int
	text := func(i int) string {
		if i < len(f.Tokens) {
			return f.Tokens[i].Text
		}
		return ""
	}
	atMargin := false
	for i := 0; i < len(f.Tokens)-1; i = max(f.After(i), i+1) {
		if f.StartsLine(i) {
			atMargin = f.Tokens[i].Column == 0 && text(i) != "import"
		}
		switch declares := slices.Contains(declarers, text(i)); {
		case !atMargin:
		case f.Tokens[i].Column == 0 && (f.Language == Python || f.Language == Ruby) && (text(i+1) == "=" || text(i+1) == ":"):
			names = append(names, i)
			atMargin = false
		case declares && f.Language == Go && text(i+1) == "(":
			for j := i + 2; j < f.After(i+1)-1; j = max(f.After(j), j+1) {
				if f.StartsLine(j) {
					names = append(names, j)
				}
			}
		case declares && !slices.Contains(declarers, text(i+1)) && f.endsDeclaredName(text(i), text(i+2)):
			names = append(names, i+1)
			atMargin = false
		case text(i) == "=":
			atMargin = false
		}
	}
	return names
}

// endsDeclaredName tells C's "struct point {" from its "struct point origin" and "static int n".
func (f *File) endsDeclaredName(declarer, following string) bool {
	if f.Language != C && f.Language != CPP {
		return declarer != "define"
	}
	return declarer == "define" || following == "{" || following == ":"
}
