package source

import (
	"slices"
	"strings"

	"gitgm/gates/internal/code/language"
)

// headReader reads the parts of a declaration's head that most languages write alike:
// decorators, modifiers, parameters and results.
type headReader struct{ cursor }

// params reads the parameters in the bracket at open.
func (r headReader) params(open int) []Param {
	return r.paramList(open+1, r.closing(open))
}

func (r headReader) paramList(from, to int) []Param {
	var params []Param
	for from, to := range r.items(from, to) {
		from = r.afterDecorators(from, nil)
		value := r.find(from, to, "=")
		read := r.nameThenType
		if r.syntax.TypeBeforeName {
			read = r.typeThenName
		}
		param := read(from, value)
		param.Optional = param.Optional || value < to || r.find(from, value, "...", "vararg", "params") < value
		isReceiver := len(params) == 0 && slices.Contains([]string{"self", "cls", "this"}, param.Name)
		isEmpty := param.Name == "" && (param.Type == "" || param.Type == "void")
		if !isReceiver && !isEmpty {
			params = append(params, param)
		}
	}
	return params
}

func (r headReader) nameThenType(from, to int) Param {
	colon := r.find(from, to, ":")
	param := Param{Type: r.spell(colon+1, to), Optional: r.is(colon-1, "?") || r.isAny(from, "*", "**", "&") && !r.syntax.Borrows}
	if r.syntax.Grammar == language.RubyGrammar { // the colon leads a default
		param.Type = ""
		param.Optional = param.Optional || colon+1 < to
	}
	for i := from; i < colon; i = r.After(i) {
		if r.isWord(i) {
			param.Name = r.Tokens[i].Text
		} else if r.After(i) > i+1 {
			param.Name = r.spell(i, r.After(i))
		}
	}
	return param
}

func (r headReader) typeThenName(from, to int) Param {
	for from < to-1 && r.isAny(from, "final", "this", "params", "public", "private", "protected", "readonly", "register") {
		from++
	}
	name := to - 1
	for r.is(name, "]") && r.Partner(name) > from {
		name = r.Partner(name) - 1
	}
	if pointer := r.find(from, to, "("); r.is(pointer+1, "*") && r.isName(pointer+2) && pointer+2 < to {
		name = pointer + 2
	}
	standsAlone := name == from && !r.syntax.TypeIsOptional
	isType := standsAlone || r.is(name-1, "::")
	if name < from || !r.isName(name) || isType {
		return Param{Type: r.spell(from, to)}
	}
	return Param{Name: r.Tokens[name].Text, Type: strings.TrimSpace(r.spell(from, name) + r.spell(name+1, to))}
}

// afterDecorators returns the index after the decorators at i, and appends their names to names, if any.
func (r headReader) afterDecorators(i int, names *[]string) int {
	note := func(from, to int) {
		if names != nil {
			*names = append(*names, r.spell(from, to))
		}
	}
	for {
		if r.is(i, "#") && r.is(i+1, "[") {
			i++
		} else if !r.is(i, "[") || !r.syntax.BracketAttributes {
			if !r.is(i, "@") || !r.isWord(i+1) || r.is(i+1, "interface") {
				return i
			}
			end := r.dotted(i + 1)
			note(i+1, end)
			i = end
			if r.is(i, "(") && r.touches(i) {
				i = r.After(i)
			}
			continue
		}
		for from, to := range r.items(i+1, r.closing(i)) {
			if !r.is(from, "cfg") {
				to = min(to, r.dotted(from))
			}
			note(from, to)
		}
		i = r.After(i)
	}
}

// results wraps the type between from and to, if one is stated.
func (r headReader) results(from, to int) []string {
	if result := r.spell(from, to); result != "" && result != "void" {
		return []string{result}
	}
	return nil
}

// beforeDecorators returns the index of the first of the decorators that end just before i.
func (r headReader) beforeDecorators(i int) int {
	for {
		j := i - 1
		if opener := r.Partner(j); opener >= 0 && opener < j {
			j = opener - 1
			if r.is(opener, "[") && r.is(j, "#") {
				i = j
				continue
			}
		}
		for r.isWord(j) && r.is(j-1, ".") {
			j -= 2
		}
		if !r.isWord(j) || !r.is(j-1, "@") {
			return i
		}
		i = j - 1
	}
}

var modifiers = []string{
	"pub", "async", "unsafe", "const", "extern", "default", "public", "private", "protected", "internal", "fileprivate",
	"static", "final", "abstract", "open", "override", "inline", "suspend", "operator", "infix", "tailrec", "actual",
	"expect", "external", "data", "sealed", "enum", "inner", "companion", "mutating", "nonmutating", "convenience",
	"required", "class", "nonisolated", "dynamic", "readonly",
}

// isPublic reads the modifiers between from and to.
func (r headReader) isPublic(from, to int) bool {
	for i := from; i < to; i = r.After(i) {
		if r.syntax.publicWords[r.Tokens[i].Text] {
			return true
		}
	}
	return len(r.syntax.publicWords) == 0 && r.find(from, to, "private", "internal") == to
}

// describe reads the decorators and modifiers between from and to.
func (r headReader) describe(f *Function, from, to int) {
	for i := from; i < to; i = r.After(i) {
		i = r.afterDecorators(i, &f.Decorators)
		if i < to && r.is(i, "override") {
			f.Decorators = append(f.Decorators, overrideMark)
		}
	}
	f.Exported = r.isPublic(from, to)
}

// extendsTestCase reports whether the head of a class names a test framework's base class.
func (r headReader) extendsTestCase(from, to int) bool {
	for i := from + 2; i < to; i = r.After(i) {
		if strings.HasSuffix(r.Tokens[i].Text, "TestCase") && r.isAny(i-1, "extends", ":", `\`, ".") {
			return true
		}
	}
	return false
}
