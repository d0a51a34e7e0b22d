package syntax

import (
	"strings"

	"gitgm/gates/internal/code/source"
)

// typeParser reads TypeScript's types where a parser stands.
type typeParser struct{ *parser }

func (p *parser) types() typeParser { return typeParser{p} }

// annotation reads ": Type", or returns nil.
func (p typeParser) annotation() *Node {
	if !p.file.IsTyped || !p.accept(":") {
		return nil
	}
	return p.anyType()
}

func (p typeParser) anyType() *Node {
	p.descend()
	defer p.ascend()
	checked := p.joinedTypes(Union, "|")
	if !p.at("extends") || p.startsLine(0) {
		return checked
	}
	// A conditional type is the scope of what it infers.
	n := p.wrap(Group, checked)
	defer p.enter(n)()
	p.next()
	outer := p.inferring
	p.inferring = n.Scope
	n.Right = p.joinedTypes(Union, "|")
	p.inferring = outer
	if p.accept("?") {
		n.Items = append(n.Items, p.anyType())
		p.expect(":")
		n.Items = append(n.Items, p.anyType())
	}
	return p.finish(n)
}

func (p typeParser) joinedTypes(kind Kind, operator string) *Node {
	part := p.typeOperand
	if kind == Union {
		part = func() *Node { return p.joinedTypes(Intersection, "&") }
	}
	p.accept(operator)
	first := part()
	if !p.at(operator) {
		return first
	}
	n := &Node{Kind: kind, File: p.file, first: first.first, Items: []*Node{first}}
	for p.accept(operator) {
		n.Items = append(n.Items, part())
	}
	return p.finish(n)
}

func (p typeParser) typeOperand() *Node {
	p.descend()
	defer p.ascend()
	switch {
	case p.accept("readonly"), p.ahead(1) == "symbol" && p.accept("unique"), p.ahead(1) == "new" && p.accept("abstract"):
		return p.typeOperand()
	case p.at("keyof"):
		n := p.start(KeyOf)
		p.next()
		n.Type = p.typeOperand()
		return p.finish(n)
	case p.at("infer") && p.isWord(1):
		return p.inferred()
	case p.at("asserts") && p.isWord(1) && !p.startsLine(1), p.isWord(0) && p.ahead(1) == "is" && !p.startsLine(1):
		return p.predicate()
	case p.at("new"), p.at("<"), p.at("(") && p.afterGroup() == "=>" && p.atParameters():
		return p.functionType()
	}
	n := p.primaryType()
	for p.at("[") && !p.startsLine(0) {
		n = p.wrap(IndexedType, n)
		p.next()
		if p.at("]") {
			n = &Node{Kind: ArrayType, File: p.file, first: n.first, Type: n.Left}
		} else {
			n.Right = p.anyType()
		}
		p.expect("]")
		p.finish(n)
	}
	return n
}

// atParameters tells a function type from a type in brackets before an arrow function's "=>".
func (p typeParser) atParameters() bool {
	switch p.ahead(1) {
	case ")", "...", "{", "[":
		return true
	}
	return p.isWord(1) && strings.Contains(":,?)", p.ahead(2))
}

func (p typeParser) predicate() *Node {
	n := p.start(Predicate)
	if p.ahead(1) != "is" {
		p.next()
	}
	p.next()
	if p.accept("is") {
		n.Type = p.anyType()
	}
	return p.finish(n)
}

func (p typeParser) functionType() *Node {
	n := p.start(Function)
	n.Flags = p.flagIf("new", Signature)
	defer p.enter(n)()
	p.signature(n)
	p.expect("=>")
	n.Type = p.anyType()
	return p.finish(n)
}

func (p typeParser) primaryType() *Node {
	switch p.peek() {
	case "(":
		p.next()
		n := p.anyType()
		p.expect(")")
		return n
	case "{":
		return p.objectType()
	case "[":
		return p.tupleType()
	case "typeof":
		return p.typeQuery()
	case aString:
		if p.atTemplate() {
			return p.templateType()
		}
		return p.leaf(String)
	case "true", "false", "null", "undefined":
		return p.leaf(Constant)
	case "this":
		return p.leaf(Group)
	}
	p.accept("-")
	if p.isKind(0, source.Number) {
		return p.leaf(Number)
	}
	return p.typeName()
}

func (p typeParser) tupleType() *Node {
	n := p.start(TupleType)
	p.next()
	n.Items = p.list("]", func() *Node {
		if p.accept("...") {
			n.Kind = Group
		}
		return p.tupleElement()
	})
	return p.finish(n)
}

func (p typeParser) tupleElement() *Node {
	if p.isWord(0) && (p.ahead(1) == ":" || p.ahead(1) == "?" && p.ahead(2) == ":") {
		p.next()
		p.accept("?")
		p.next()
	}
	n := p.anyType()
	p.accept("?")
	return n
}

func (p typeParser) typeQuery() *Node {
	n := p.start(TypeOf)
	p.next()
	if !p.isWord(0) {
		return p.invalid()
	}
	n.Left = p.primary()
	for p.accept(".") {
		n.Left = p.wrap(Member, n.Left)
		n.Left.Name = p.word()
		p.finish(n.Left)
	}
	if p.at("<") && !p.startsLine(0) {
		n.Generics = p.typeArguments()
	}
	return p.finish(n)
}

func (p typeParser) typeName() *Node {
	var n *Node
	switch {
	case p.at("import"):
		n = p.importCall()
	case p.isWord(0):
		n = p.leaf(TypeName)
	default:
		return p.invalid()
	}
	for p.accept(".") {
		n = p.wrap(TypeName, n)
		n.Name = p.word()
		p.finish(n)
	}
	if p.at("<") && !p.startsLine(0) {
		n.Generics = p.typeArguments()
	}
	return p.finish(n)
}
