package syntax

import (
	"strings"

	"gitgm/gates/internal/code/source"
)

// jsxParser reads tags where a parser stands.
type jsxParser struct{ *parser }

func (p *parser) jsx() jsxParser { return jsxParser{p} }

// angled reads a JSX element, or the cast "<Type>value" in a file that can have no JSX.
func (p jsxParser) angled() *Node {
	if !p.file.IsTyped || strings.HasSuffix(p.file.Path, ".tsx") {
		return p.jsxElement()
	}
	n := p.start(Cast)
	p.next()
	n.Type = p.types().anyType()
	p.closeAngle()
	n.Left = p.unary()
	return p.finish(n)
}

func (p jsxParser) jsxElement() *Node {
	p.descend()
	defer p.ascend()
	n := p.start(Element)
	p.expect("<")
	if !p.at(">") {
		n.Left = p.tagName()
	}
	if p.at("<") {
		n.Generics = p.types().typeArguments()
	}
	for !p.isDone() && !p.at(">") && !p.at("/>") {
		n.Items = append(n.Items, p.attribute())
	}
	if p.next() == "/>" {
		return p.finish(n)
	}
	for !p.isDone() && !p.at("</") {
		n.Params = append(n.Params, p.jsxValue())
	}
	for !p.isDone() && !p.at(">") {
		p.next()
	}
	p.expect(">")
	return p.finish(n)
}

// tagName returns nil for an element of HTML, which is any that starts in lower case.
func (p jsxParser) tagName() *Node {
	isHTML := p.isWord(0) && p.peek()[0] >= 'a' && p.peek()[0] <= 'z' && p.ahead(1) != "."
	if isHTML || p.ahead(1) == "-" || p.ahead(1) == ":" {
		p.jsxName()
		return nil
	}
	name := p.leaf(Name)
	if name.Name == "this" {
		name.Kind = This
	}
	for p.accept(".") {
		name = p.wrap(Member, name)
		name.Name = p.word()
		p.finish(name)
	}
	return name
}

func (p jsxParser) jsxName() string {
	var name strings.Builder
	name.WriteString(p.word())
	for p.at("-") || p.at(":") {
		name.WriteString(p.next())
		if p.isWord(0) {
			name.WriteString(p.next())
		}
	}
	return name.String()
}

func (p jsxParser) attribute() *Node {
	if p.at("{") {
		return p.jsxValue()
	}
	n := p.start(Property)
	n.Name = p.jsxName()
	if p.accept("=") {
		n.Right = p.jsxValue()
	}
	return p.finish(n)
}

// jsxValue reads a child, or the value of an attribute.
func (p jsxParser) jsxValue() *Node {
	switch {
	case p.isKind(0, source.String):
		return p.leaf(String)
	case p.at("<"):
		return p.jsxElement()
	}
	p.expect("{")
	var n *Node
	switch {
	case p.at("}"):
		n = p.finish(p.start(Group))
	case p.at("..."):
		n = p.element()
	default:
		n = p.expression()
	}
	p.expect("}")
	return n
}
