package byname

import (
	"cmp"
	"path"
	"strings"
	"sync"

	"gitgm/gates/internal/code/breaks/checker"
	"gitgm/gates/internal/code/language"
	"gitgm/gates/internal/code/source"
)

// outline is what one version of a file declares. Nothing changes it once it is read.
type outline struct {
	source.Cursor
	path   string
	names  *language.Names
	syntax *language.Syntax

	declared []*declaration
	byName   map[string][]*declaration
	// The rest is needed only for a file whose code is looked into.
	words    func() map[string]bool
	holders  func() []*declaration
	bindings func() map[local]binding
	branches func() []branchStart
}

type kind int

const (
	value kind = iota // also a name of which nothing more is known, such as a macro's
	function
	typeName
)

// declaration is a name outside any function's body.
type declaration struct {
	file  *outline
	kind  kind
	name  string
	owner string
	// space is a qualifier that a use may leave out: a namespace, or the enum of a C constant.
	space string
	// outer is the type in whose body it stands. An extension function has an owner, and no outer.
	outer *declaration
	// block is the first token of the scope that it stands in.
	block int

	at            int // the name's token, or -1
	span, body    source.Range
	line, endLine int

	// result names the type of a value, or of what a function returns.
	result  string
	params  []parameter
	parents []string
	// required are the methods that a subtype must have.
	required []*declaration

	isConstructor bool
	// isPartial marks what may be declared again: an extension, a prototype, a reopened module.
	isPartial bool
	// isInherited marks what a parent declares too, so that it may go and no use breaks.
	isInherited bool
	isAbstract  bool // a type that need not have all that its parents require
	isRequired  bool // a method that a subtype must have
	isPrivate   bool // no other file sees it
	isOnType    bool // Ruby's "def self.name"
}

// deepest bounds the nesting of scopes, of parents, and of the expressions whose type is worked out.
const deepest = 16

type outlineKey struct{}

// outlineOf returns nil for a file that is absent, unreadable or in another language.
func outlineOf(file *checker.File) *outline {
	if file == nil || file.TooLarge {
		return nil
	}
	return checker.Derive(file, outlineKey{}, func() *outline {
		parsed := file.Source()
		if parsed == nil || !parsed.Language.Names.ByName {
			return nil
		}
		o := &outline{
			Cursor: parsed.Cursor(), path: file.Path, names: &parsed.Language.Names, syntax: &parsed.Language.Syntax,
			byName: map[string][]*declaration{},
		}
		o.words = sync.OnceValue(o.readWords)
		o.holders = sync.OnceValue(o.readHolders)
		o.bindings = sync.OnceValue(o.readBindings)
		o.branches = sync.OnceValue(o.readBranches)
		o.read()
		return o
	})
}

func (o *outline) read() {
	whole := scope{Range: source.Range{To: len(o.Tokens)}}
	switch {
	case o.isShell():
		for i := range o.Functions {
			d := o.addFunction(&o.Functions[i], whole)
			d.kind = value                             // it takes any arguments
			d.isPartial = o.At(d.span.From).Column > 0 // it may be in one branch of an "if"
		}
	case o.isRuby():
		newRubyReader(o).read(whole)
	default:
		newBraceReader(o).read(whole)
		o.readDefines()
	}
}

// scope is a run of tokens that holds declarations.
type scope struct {
	source.Range
	outer *declaration
	space string
	depth int
}

// inside returns the scope within the bracket at open. It is empty if it lies too deep.
func (o *outline) inside(in scope, open int) scope {
	in.Range = source.Range{From: open + 1, To: o.Closing(open)}
	in.depth++
	if in.depth > deepest {
		in.To = in.From
	}
	return in
}

// add completes a declaration from its place, and records it.
func (o *outline) add(d declaration, in scope) *declaration {
	d.file = o
	d.name = cmp.Or(d.name, o.nameAt(d.at))
	d.space = cmp.Or(d.space, in.space)
	d.outer = in.outer
	d.block = in.From
	if in.outer != nil {
		d.owner = cmp.Or(d.owner, in.outer.name)
	}
	d.line = cmp.Or(d.line, int(o.At(d.at).Line))
	d.endLine = max(d.line, d.endLine, int(o.At(d.span.To-1).Line))
	if d.kind == function && d.owner != "" {
		d.isConstructor = d.name == d.owner || d.name == o.constructorName()
	}
	if d.isRequired {
		in.outer.required = append(in.outer.required, &d)
	}
	o.declared = append(o.declared, &d)
	o.byName[d.name] = append(o.byName[d.name], &d)
	return &d
}

// addFunction records one that package source has read.
func (o *outline) addFunction(f *source.Function, in scope) *declaration {
	at := f.Start
	if o.Is(at, "function") {
		at++
	}
	body := f.BodyRange()
	return o.add(declaration{kind: function, name: f.Name, at: at, line: f.Line, endLine: f.EndLine, span: source.Range{From: f.Start, To: body.To}, body: body}, in)
}

// bodyHash is 0 for a declaration with no body.
func (d *declaration) bodyHash() uint64 {
	if d.body.From >= d.body.To {
		return 0
	}
	return (&source.Function{Body: d.file.Tokens[d.body.From:d.body.To]}).BodyHash()
}

// scope is equal for the files that cannot both declare this name. Two folders may be two programs, or two platforms.
func (d *declaration) scope() string {
	isShared := d.file.Package != "" || d.file.names.Labels && !strings.HasPrefix(path.Base(d.file.path), "Package") // each is a manifest
	isOwn := d.isPrivate || d.name == "main"                                                                         // each file may be a program
	if !isShared || d.isMember() || isOwn || d.isPartial {
		return ""
	}
	return path.Dir(d.file.path) + " " + d.file.Package
}
