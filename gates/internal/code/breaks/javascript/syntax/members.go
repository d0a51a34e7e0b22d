package syntax

import "gitgm/gates/internal/code/source"

// members reads the body of a class, an interface or an object type.
func (p *parser) members() []*Node {
	var members []*Node
	p.expect("{")
	for !p.isDone() && !p.at("}") {
		if !p.accept(";") && !p.accept(",") {
			members = append(members, p.member())
		}
	}
	p.expect("}")
	return members
}

func (p *parser) member() *Node {
	p.descend()
	defer p.ascend()
	n := p.start(Property)
	if p.at("static") && p.ahead(1) == "{" {
		p.next()
		n.Kind = Block
		return p.block(n)
	}
	n.Items = p.decorators()
	p.modifiers(n)
	switch {
	case p.at("new") && (p.ahead(1) == "(" || p.ahead(1) == "<"):
		p.next()
		n.Flags |= Signature
	case p.at("("), p.at("<"):
		n.Flags |= Signature
	case p.at("[") && p.isWord(1) && p.ahead(2) == ":":
		p.skipGroup()
		n.Flags |= Signature
	default:
		p.key(n)
	}
	n.Flags |= p.flagIf("?", Optional)
	p.accept("!")
	if p.at("(") || p.at("<") {
		return p.method(n)
	}
	n.Type = p.types().annotation()
	if p.accept("=") {
		n.Right = p.assignment()
	}
	if !p.at(",") && !p.atStatementEnd() {
		p.fail()
	}
	return p.finish(n)
}

var memberModifiers = map[string]Flags{
	"static": Static, "abstract": Abstract, "private": Private, "protected": Private, "async": Async, "get": Getter, "set": Setter,
	"public": 0, "readonly": 0, "override": Override, "declare": 0, "accessor": 0,
}

func (p *parser) modifiers(n *Node) {
	for {
		flag, isModifier := memberModifiers[p.peek()]
		keyFollows := p.isWord(1) || p.isKind(1, source.Number) || p.ahead(1) == aString || p.ahead(1) == "[" || p.ahead(1) == "*"
		if !isModifier || !keyFollows {
			break
		}
		n.Flags |= flag
		p.next()
	}
	n.Flags |= p.flagIf("*", Generator)
}

// key reads a property's name.
func (p *parser) key(n *Node) {
	switch {
	case p.accept("["):
		n.Left = p.assignment()
		p.expect("]")
	case p.at(aString):
		n.Name = source.Unquote(p.next())
	case p.isKind(0, source.Number):
		n.Name = p.next()
	default:
		n.Name = p.word()
	}
}

// method reads the function that follows a key.
func (p *parser) method(n *Node) *Node {
	function := p.start(Function)
	function.Flags = n.Flags & (Async | Generator)
	n.Flags |= Method
	n.Right = p.signatureAndBody(function)
	return p.finish(n)
}

func (p *parser) object() *Node {
	n := p.start(Object)
	p.next()
	n.Items = p.list("}", p.property)
	return p.finish(n)
}

func (p *parser) property() *Node {
	if p.at("...") {
		return p.element()
	}
	n := p.start(Property)
	if p.isWord(0) && (p.ahead(1) == "," || p.ahead(1) == "}" || p.ahead(1) == "=") {
		n.Name = p.peek()
		n.Right = p.assignment()
		return p.finish(n)
	}
	p.modifiers(n)
	p.key(n)
	if !p.accept(":") {
		return p.method(n)
	}
	n.Right = p.assignment()
	return p.finish(n)
}

// element reads an argument, or an entry of an array.
func (p *parser) element() *Node {
	switch {
	case p.at(","):
		return p.finish(p.start(Group))
	case p.at("..."):
		n := p.start(Spread)
		p.next()
		n.Left = p.assignment()
		return p.finish(n)
	}
	return p.assignment()
}
