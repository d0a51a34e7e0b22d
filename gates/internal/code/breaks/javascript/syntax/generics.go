package syntax

import "strings"

func (p typeParser) typeArguments() []*Node { return p.angleList(p.anyType) }

// typeParameters declares those that stand here, if any do.
func (p typeParser) typeParameters() []*Node {
	if !p.at("<") || !p.file.IsTyped {
		return nil
	}
	return p.angleList(p.typeParameter)
}

func (p typeParser) angleList(item func() *Node) []*Node {
	var items []*Node
	p.expect("<")
	for !p.isDone() && !strings.HasPrefix(p.peek(), ">") {
		items = append(items, item())
		if !p.accept(",") {
			break
		}
	}
	p.closeAngle()
	return items
}

func (p typeParser) typeParameter() *Node {
	n := p.start(TypeParameter)
	for (p.at("const") || p.at("in") || p.at("out")) && p.isWord(1) && p.ahead(1) != "extends" {
		p.next()
	}
	n.Name = p.word()
	if p.accept("extends") || p.accept("in") {
		n.Type = p.anyType()
	}
	if p.accept("=") {
		n.Right = p.anyType()
	}
	return p.declared(p.finish(n))
}

func (p typeParser) objectType() *Node {
	n := p.start(ObjectType)
	opensMapping := func() bool {
		p.next()
		p.signedModifier("readonly")
		return p.accept("[") && p.ahead(1) == "in"
	}
	if p.try(opensMapping) {
		return p.mappedType(n)
	}
	n.Items = p.members()
	return p.finish(n)
}

// mappedType reads from after the "[".
func (p typeParser) mappedType(n *Node) *Node {
	defer p.enter(n)()
	n.Kind = MappedType
	n.Generics = append(n.Generics, p.typeParameter())
	if p.accept("as") {
		n.Kind = Group
		n.Right = p.anyType()
	}
	p.expect("]")
	if p.signedModifier("?") {
		n.Flags = Optional
	}
	n.Type = p.annotation()
	p.accept(";")
	p.accept(",")
	p.expect("}")
	return p.finish(n)
}

func (p typeParser) signedModifier(text string) bool {
	p.accept("+")
	p.accept("-")
	return p.accept(text)
}

// inferred reads "infer Name", and declares the name in the conditional type around it.
func (p typeParser) inferred() *Node {
	p.next()
	n := p.leaf(TypeParameter)
	if p.inferring != nil {
		p.inferring.Names = addTo(p.inferring.Names, n.Name, n)
	}
	p.try(func() bool {
		p.expect("extends")
		p.joinedTypes(Union, "|")
		return true
	})
	return n
}

// templateType reads a template in a type, of which only the names that it infers matter.
func (p typeParser) templateType() *Node {
	n := p.leaf(Group)
	for _, part := range strings.Split(n.Name, "${infer ")[1:] {
		name, _, _ := strings.Cut(strings.ReplaceAll(part, " ", "}"), "}")
		if p.inferring != nil {
			p.inferring.Names = addTo(p.inferring.Names, name, &Node{Kind: TypeParameter, Name: name, File: p.file, Parent: n})
		}
	}
	return n
}
