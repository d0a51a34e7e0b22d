package golang

import (
	"go/ast"
	"strings"
	"sync"
)

// slice is the declarations in focus, and those that they lead to by name. A type brings in only the
// methods, and the types of only the fields, whose names stand after a dot, as a key or in an interface.
type slice struct {
	*subject
	parts map[*packageView]*part
	// members are the names that are wanted. What is waiting is taken in as soon as its name is.
	members map[string]bool
	waiting map[string][]func()
	queue   []func()
}

// part is what a slice has of one package.
type part struct {
	view *packageView
	// sought has the symbols that were looked for.
	sought    map[string]bool
	fragments []*fragment
	byFile    map[*parsedFile]*fragment
}

// fragment is what a slice has of one file.
type fragment struct {
	part  *part
	file  *parsedFile
	units []ast.Decl
	// imports has the qualifiers that were looked for, with nil for what is no import.
	imports map[string]*ast.ImportSpec
}

func newSlice(s *subject, focused []ast.Decl) *slice {
	cut := &slice{subject: s, parts: map[*packageView]*part{}, members: map[string]bool{"Error": true}, waiting: map[string][]func(){}}
	own := cut.partOf(s.own).fragmentOf(s.parsedFile)
	for _, unit := range focused {
		cut.take(own, unit, true)
	}
	for i := 0; i < len(cut.queue); i++ {
		cut.queue[i]()
	}
	return cut
}

func (c *slice) partOf(view *packageView) *part {
	if c.parts[view] == nil {
		c.parts[view] = &part{view: view, sought: map[string]bool{}, byFile: map[*parsedFile]*fragment{}}
	}
	return c.parts[view]
}

func (p *part) fragmentOf(file *parsedFile) *fragment {
	if known := p.byFile[file]; known != nil {
		return known
	}
	made := &fragment{part: p, file: file, imports: map[string]*ast.ImportSpec{}}
	p.byFile[file] = made
	p.fragments = append(p.fragments, made)
	return made
}

// seek takes in the declaration of a symbol, if the package has one.
func (c *slice) seek(p *part, symbol string) {
	if p.sought[symbol] {
		return
	}
	p.sought[symbol] = true
	if declarer := p.view.declarer(symbol); declarer != nil {
		file := declarer.parse(c.tree)
		c.take(p.fragmentOf(file), file.bySymbol[symbol].unit, false)
	}
}

func (c *slice) take(f *fragment, unit ast.Decl, isFocused bool) {
	f.units = append(f.units, unit)
	for _, n := range namesOf(unit) {
		f.part.sought[n.symbol()] = true
	}
	c.queue = append(c.queue, func() {
		c.follow(f, unit, isFocused)
		if spec := typeSpecOf(unit); spec != nil {
			c.offerMethods(f.part, spec.Name.Name)
		}
	})
}

func (c *slice) offerMethods(p *part, owner string) {
	for _, name := range p.view.methodsOf(owner) {
		if alias, isAlias := strings.CutPrefix(name, aliasMark); isAlias {
			c.seek(p, alias)
		} else {
			c.onceWanted(name, func() { c.seek(p, owner+"."+name) })
		}
	}
}

func (c *slice) onceWanted(member string, take func()) {
	if c.members[member] {
		c.queue = append(c.queue, take)
	} else {
		c.waiting[member] = append(c.waiting[member], take)
	}
}

func (c *slice) want(member string) {
	if !c.members[member] {
		c.members[member] = true
		c.queue = append(c.queue, c.waiting[member]...)
	}
}

// follow seeks all that some code names. It knows no scopes, so a local name may bring in a declaration for nothing.
func (c *slice) follow(f *fragment, code ast.Node, isFocused bool) {
	ast.Inspect(code, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.Ident:
			c.seek(f.part, node.Name)
			for _, spec := range f.file.dotImports() {
				c.seekImported(spec, node.Name)
			}
		case *ast.SelectorExpr:
			c.followSelector(f, node, isFocused)
			return false
		case *ast.KeyValueExpr:
			c.want(nameIn(node.Key))
		case *ast.InterfaceType:
			c.wantAll(node.Methods)
		case *ast.StructType:
			if !isFocused {
				c.offerFields(f, node)
				return false
			}
			c.wantAll(node.Fields)
		case *ast.Field:
			c.follow(f, node.Type, isFocused)
			return false
		}
		return true
	})
}

func (c *slice) wantAll(members *ast.FieldList) {
	for _, member := range members.List {
		for _, name := range member.Names {
			c.want(name.Name)
		}
	}
}

func (c *slice) followSelector(f *fragment, selector *ast.SelectorExpr, isFocused bool) {
	c.want(selector.Sel.Name)
	c.follow(f, selector.X, isFocused)
	qualifier, isName := selector.X.(*ast.Ident)
	if !isName {
		return
	}
	spec, isKnown := f.imports[qualifier.Name]
	if !isKnown {
		spec = c.importNamed(f.file, qualifier.Name)
		f.imports[qualifier.Name] = spec
	}
	if spec != nil {
		c.seekImported(spec, selector.Sel.Name)
	}
}

func (c *slice) seekImported(spec *ast.ImportSpec, name string) {
	if view := c.imported(importPath(spec)); view != nil {
		c.seek(c.partOf(view), name)
	}
}

func (c *slice) offerFields(f *fragment, structure *ast.StructType) {
	for _, field := range structure.Fields.List {
		follow := sync.OnceFunc(func() { c.follow(f, field.Type, false) })
		// An interface that is written in place would stand even if it were cut off, and would miss its methods.
		if len(field.Names) == 0 || holdsInterface(field.Type) {
			follow()
		}
		for _, name := range field.Names {
			c.onceWanted(name.Name, follow)
		}
	}
}

func holdsInterface(code ast.Node) bool {
	for node := range ast.Preorder(code) {
		if _, isInterface := node.(*ast.InterfaceType); isInterface {
			return true
		}
	}
	return false
}
