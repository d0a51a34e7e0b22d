package syntax

import (
	"sync"

	"gitgm/gates/internal/code/source"
)

func (p *parser) atFunction() bool {
	return p.at("function") || p.at("async") && p.ahead(1) == "function"
}

// function reads one that starts with its keyword.
func (p *parser) function() *Node {
	n := p.start(Function)
	n.Flags = p.flagIf("async", Async)
	p.next()
	n.Flags |= p.flagIf("*", Generator)
	if p.isWord(0) {
		n.Name = p.next()
	}
	return p.signatureAndBody(n)
}

func (p *parser) signatureAndBody(n *Node) *Node {
	defer p.enter(n)()
	p.signature(n)
	if p.at("{") {
		p.lazyBody(n)
	}
	return p.finish(n)
}

func (p *parser) signature(n *Node) {
	n.Generics = p.types().typeParameters()
	p.expect("(")
	n.Params = p.list(")", p.parameter)
	n.Type = p.types().annotation()
}

// lazyBody passes over a function's block, and leaves it to be read when it is needed.
func (p *parser) lazyBody(n *Node) {
	open := p.pos
	p.skipGroup()
	if p.failed {
		return
	}
	inner := newParser(p.file, p.code, open+1, p.pos-1)
	inner.depth = p.depth
	n.body = sync.OnceValue(func() *Node {
		body := inner.body()
		if body != nil {
			body.Parent = n
		}
		return body
	})
}

var parameterModifiers = map[string]Flags{
	"public": Field, "readonly": Field, "override": Field, "private": Field | Private, "protected": Field | Private,
}

func (p *parser) parameter() *Node {
	decorators := p.decorators()
	var flags Flags
	for parameterModifiers[p.peek()] != 0 && p.isWord(1) {
		flags |= parameterModifiers[p.next()]
	}
	n := p.declarator(0)
	n.Flags |= flags
	n.Items = decorators
	return p.finish(n)
}

// atArrow looks ahead for the "=>" of an arrow function.
func (p *parser) atArrow() bool {
	saved := p.cursor
	defer func() { p.cursor = saved }()
	if p.at("async") && p.ahead(1) != "=>" {
		p.next()
	}
	if p.isWord(0) {
		return p.ahead(1) == "=>"
	}
	if !p.at("(") && !p.at("<") {
		return false
	}
	defer p.enter(&Node{})()
	p.types().typeParameters()
	if !p.at("(") {
		return false
	}
	p.skipGroup()
	if p.file.IsTyped {
		p.types().annotation()
	}
	return p.at("=>")
}

func (p *parser) arrow() *Node {
	n := p.start(Function)
	defer p.enter(n)()
	n.Flags = Arrow
	if p.ahead(1) != "=>" {
		n.Flags |= p.flagIf("async", Async)
	}
	if p.isWord(0) {
		n.Params = append(n.Params, p.declarator(0))
	} else {
		p.signature(n)
	}
	p.expect("=>")
	if p.at("{") {
		p.lazyBody(n)
		return p.finish(n)
	}
	result := p.assignment()
	result.Parent = n
	n.height = result.height + 1
	n.body = func() *Node { return result }
	return p.finish(n)
}

func (p *parser) decorators() []*Node {
	var decorators []*Node
	for p.accept("@") {
		decorators = append(decorators, p.suffixes(p.primary(), true))
	}
	return decorators
}

// decorated reads a class with its decorators, which it keeps in its Right.
func (p *parser) decorated() *Node {
	group := p.start(Group)
	group.Items = p.decorators()
	p.finish(group)
	n := p.statement()
	n.Right = group
	n.first = group.first
	return p.finish(n)
}

func (p *parser) class() *Node {
	n := p.start(Class)
	n.Flags = p.flagIf("abstract", Abstract)
	p.next()
	if p.isKind(0, source.Identifier) {
		n.Name = p.next()
	}
	defer p.enter(n)()
	n.Generics = p.types().typeParameters()
	if p.accept("extends") {
		n.Left = p.wrap(Base, p.suffixes(p.primary(), true))
		if p.at("<") {
			n.Left.Generics = p.types().typeArguments()
		}
		p.finish(n.Left)
	}
	for p.accept("implements") || p.accept(",") {
		n.Params = append(n.Params, p.types().typeName())
	}
	n.Items = p.members()
	return p.finish(n)
}

// namesItself lets a function or class that is an expression use its own name.
func namesItself(n *Node) *Node {
	if n.Name != "" && n.Scope.Names[n.Name] == nil {
		n.Scope.Names = addTo(n.Scope.Names, n.Name, n)
	}
	return n
}
