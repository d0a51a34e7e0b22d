package syntax

import "gitgm/gates/internal/code/source"

func (p *parser) construction() *Node {
	n := p.start(New)
	p.next()
	if p.accept(".") {
		return p.leaf(Group)
	}
	n.Left = p.suffixes(p.primary(), false)
	if p.at("<") {
		n.Generics = p.types().typeArguments()
	}
	if p.accept("(") {
		n.Items = p.list(")", p.element)
	}
	return p.finish(n)
}

func (p *parser) importCall() *Node {
	n := p.start(Group)
	p.next()
	if !p.accept("(") {
		return p.finish(n)
	}
	n.Items = p.list(")", p.element)
	if len(n.Items) > 0 && n.Items[0].Is(String) {
		n.Kind = ImportCall
		n.Name = n.Items[0].Name
	}
	return p.finish(n)
}

func (p *parser) primary() *Node {
	p.descend()
	defer p.ascend()
	switch p.peek() {
	case "(":
		return p.parenthesized()
	case "{":
		return p.object()
	case "[":
		n := p.start(Array)
		p.next()
		n.Items = p.list("]", p.element)
		return p.finish(n)
	case "<":
		return p.jsx().angled()
	case aString:
		return p.stringValue()
	case "class":
		return namesItself(p.class())
	case "new":
		return p.construction()
	case "import":
		return p.importCall()
	case "this":
		return p.leaf(This)
	case "true", "false", "null", "undefined":
		return p.leaf(Constant)
	case ".":
		p.next() // as in .5
	}
	switch {
	case p.atFunction():
		return namesItself(p.function())
	case p.isKind(0, source.Number):
		return p.leaf(Number)
	case p.isWord(0) && !statementWords[p.peek()]:
		return p.leaf(Name)
	}
	return p.invalid()
}

// statementWords are never a value.
var statementWords = map[string]bool{
	"const": true, "var": true, "if": true, "else": true, "for": true, "while": true, "do": true, "return": true, "export": true,
	"switch": true, "case": true, "default": true, "try": true, "catch": true, "finally": true, "throw": true, "with": true,
}
