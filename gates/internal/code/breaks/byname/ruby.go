package byname

import (
	"slices"
	"strings"

	"gitgm/gates/internal/code/language"
	"gitgm/gates/internal/code/source"
)

// rubyReader reads Ruby, whose blocks are paired with their "end" like brackets.
type rubyReader struct {
	*outline
	// functions are those that package source has found, by their "def".
	functions map[int]*source.Function
	// isOnType is set within "class << self".
	isOnType bool
}

func newRubyReader(o *outline) rubyReader {
	r := rubyReader{outline: o, functions: map[int]*source.Function{}}
	for i := range o.Functions {
		f := &o.Functions[i]
		r.functions[o.Find(f.Start, f.BodyStart, "def")] = f
	}
	return r
}

const (
	// mixinWords give a class the methods of a module.
	mixinWords language.Words = "include extend prepend"
	// definingWords surely make a method of each symbol after them. Any other call in a class's body may.
	definingWords language.Words = "attr_reader attr_accessor attr_writer"
	// visibilityWords name methods, and make none.
	visibilityWords language.Words = "private public protected module_function private_constant private_class_method"
)

func (r rubyReader) read(in scope) {
	command := ""
	for i := in.From; i < in.To; i = r.After(i) {
		if r.StartsLine(i) && !r.Is(i-1, ",", "(") {
			command = r.text(i)
		}
		switch {
		case r.functions[i] != nil:
			r.readMethod(i, in)
		case r.Is(i, "class") && r.Is(i+1, "<<"):
			singleton := r
			singleton.isOnType = true
			singleton.read(r.inside(in, i))
		case r.Is(i, "class", "module") && r.After(i) > i+1:
			r.readClass(i, in)
		case r.IsName(i) && isConstant(r.text(i)) && r.Is(i+1, "=") && r.StartsLine(i):
			r.add(declaration{at: i}, in)
		case mixinWords.Has(command) && r.IsName(i) && isConstant(r.text(i)) && !r.Is(i+1, "::") && in.outer != nil:
			in.outer.parents = append(in.outer.parents, r.text(i))
		case r.Is(i, "(") && r.text(i-1) == command:
			for j := i + 1; j < r.Closing(i); j = r.After(j) {
				r.readSymbol(j, command, in)
			}
		case r.After(i) > i+1:
			r.read(r.inside(in, i))
		default:
			r.readSymbol(i, command, in)
		}
	}
}

func isConstant(name string) bool { return name[0] >= 'A' && name[0] <= 'Z' }

// readSymbol records the methods that a call such as "attr_reader :a", "alias a b" or "delegate :a" makes.
func (r rubyReader) readSymbol(i int, command string, in scope) {
	name, isSymbol := strings.CutPrefix(r.text(i), ":")
	isSymbol = isSymbol && r.At(i).Kind == source.String
	if !isSymbol && !r.Is(i-1, "alias") || visibilityWords.Has(command) {
		return
	}
	r.add(declaration{name: name, at: i, isPartial: true, isInherited: !definingWords.Has(command)}, in)
}

func (r rubyReader) readClass(keyword int, in scope) {
	at := keyword + 1
	for r.Is(at, "::") || r.Is(at+1, "::") {
		at++
	}
	inner := r.inside(in, keyword)
	d := declaration{kind: typeName, at: at, span: source.Range{From: keyword, To: r.After(keyword)}}
	d.body = source.Range{From: at + 1, To: inner.To}
	if r.Is(at-1, "::") && at-2 > keyword {
		d.owner = r.text(at - 2)
	}
	if r.Is(at+1, "<") {
		parent := at + 2
		for r.Is(parent, "::") || r.Is(parent+1, "::") {
			parent++
		}
		d.parents = []string{r.text(parent)}
	}
	first := len(r.declared) + 1
	inner.outer = r.add(d, in)
	r.isOnType = false
	r.read(inner)
	// Many files open a module only to put a class in it.
	members := r.declared[first:]
	holdsOnlyTypes := !slices.ContainsFunc(members, func(member *declaration) bool { return member.outer == inner.outer && member.kind != typeName })
	inner.outer.isPartial = len(members) > 0 && holdsOnlyTypes && !isNamedAfter(r.path, inner.outer.name)
}

func (r rubyReader) readMethod(def int, in scope) {
	f := r.functions[def]
	d := r.addFunction(f, in)
	d.at = def + 1
	d.isOnType = r.isOnType
	if r.Is(def+2, ".") {
		d.at = def + 3
		d.isOnType = true
	}
	from := d.at + 1
	to := f.BodyStart
	if r.Is(from, "(") && from < to {
		to = r.Closing(from)
		from++
	}
	if r.Is(from, "=") || !r.IsWord(d.at) { // a setter or an operator, which no call names
		return
	}
	d.params = r.parametersIn(from, to)
	d.isInherited = slices.ContainsFunc(f.Body, func(token source.Token) bool { return token.Text == "super" }) && !d.isConstructor
}
