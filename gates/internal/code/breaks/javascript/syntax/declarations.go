package syntax

import "gitgm/gates/internal/code/source"

// declaration returns nil if none starts here.
func (p *parser) declaration() *Node {
	isNamed := p.isWord(1) && !p.startsLine(1)
	switch {
	case p.atFunction():
		return p.declared(p.function())
	case p.at("class"), p.at("abstract") && p.ahead(1) == "class":
		return p.declared(p.class())
	case p.at("@"):
		return p.decorated()
	case p.at("enum") && isNamed, p.at("const") && p.ahead(1) == "enum":
		return p.declared(p.enum())
	case p.atVariables():
		n := p.variables()
		p.endStatement()
		return n
	case !p.file.IsTyped:
		return nil
	case p.at("interface") && isNamed:
		return p.declared(p.interfaceType())
	case p.at("type") && isNamed:
		return p.declared(p.alias())
	case p.at("namespace") && isNamed, p.at("module") && isNamed:
		return p.declared(p.namespace())
	case p.at("module") && p.ahead(1) == aString, p.at("global") && p.ahead(1) == "{":
		return p.namespace()
	case p.at("declare") && isNamed:
		p.next()
		n := p.statement()
		n.Flags |= Ambient
		return n
	}
	return nil
}

func (p *parser) declared(n *Node) *Node {
	if n.Name != "" {
		p.declare(n)
	}
	return n
}

func (p *parser) atVariables() bool {
	switch p.peek() {
	case "const", "var":
		return true
	case "let":
		return p.isWord(1) || p.ahead(1) == "{" || p.ahead(1) == "["
	case "using":
		return p.isWord(1) && p.ahead(2) == "="
	}
	return p.at("await") && p.ahead(1) == "using" && p.isWord(2)
}

var variableFlags = map[string]Flags{"const": Const, "using": Const, "var": Var}

func (p *parser) variables() *Node {
	n := p.start(Variables)
	p.accept("await")
	flags := variableFlags[p.next()]
	for {
		n.Items = append(n.Items, p.declarator(flags))
		if !p.accept(",") {
			return p.finish(n)
		}
	}
}

// declarator reads a pattern with its type and its value. The names that it binds get the flags.
func (p *parser) declarator(flags Flags) *Node {
	n := p.start(Declarator)
	n.Flags = p.flagIf("...", Rest)
	n.Left = p.pattern(flags)
	n.Flags |= p.flagIf("?", Optional)
	p.accept("!")
	n.Type = p.types().annotation()
	switch {
	case p.accept("="):
		n.Right = p.assignment()
	case p.at("of") && !p.startsLine(0):
		p.next()
		n.Flags |= Each
		n.Right = p.assignment()
	case p.at("in"):
		keys := p.start(Group)
		p.next()
		keys.Left = p.expression()
		n.Right = p.finish(keys)
	}
	return p.finish(n)
}

func (p *parser) pattern(flags Flags) *Node {
	p.descend()
	defer p.ascend()
	n := p.start(Binding)
	switch {
	case p.accept("{"):
		n.Kind = ObjectPattern
		n.Items = p.list("}", func() *Node { return p.patternProperty(flags) })
	case p.accept("["):
		n.Kind = ArrayPattern
		n.Items = p.list("]", func() *Node {
			if p.at(",") {
				return p.finish(p.start(Group))
			}
			return p.declarator(flags)
		})
	default:
		n.Name = p.word()
		n.Flags = flags
		p.declare(n)
	}
	return p.finish(n)
}

func (p *parser) patternProperty(flags Flags) *Node {
	n := p.start(Property)
	switch {
	case p.at("..."):
		n.Flags = Rest
	case p.isWord(0) && p.ahead(1) != ":":
		n.Name = p.peek()
	default:
		p.key(n)
		p.expect(":")
	}
	n.Right = p.declarator(flags)
	return p.finish(n)
}

func (p *parser) enum() *Node {
	n := p.start(Enum)
	p.accept("const")
	p.next()
	n.Name = p.word()
	defer p.enter(n)()
	p.expect("{")
	n.Items = p.list("}", func() *Node {
		member := p.start(Property)
		p.key(member)
		if p.accept("=") {
			member.Right = p.assignment()
		}
		return p.declared(p.finish(member))
	})
	return p.finish(n)
}

func (p *parser) interfaceType() *Node {
	n := p.start(Interface)
	p.next()
	n.Name = p.word()
	defer p.enter(n)()
	n.Generics = p.types().typeParameters()
	for p.accept("extends") || p.accept(",") {
		n.Params = append(n.Params, p.types().typeName())
	}
	n.Items = p.members()
	return p.finish(n)
}

func (p *parser) alias() *Node {
	n := p.start(Alias)
	p.next()
	n.Name = p.word()
	defer p.enter(n)()
	n.Generics = p.types().typeParameters()
	p.expect("=")
	n.Type = p.types().anyType()
	p.endStatement()
	return p.finish(n)
}

// namespace also reads "declare global" and "declare module 'name'".
func (p *parser) namespace() *Node {
	n := p.start(Namespace)
	if !p.at("global") {
		p.next()
	}
	n.Name = source.Unquote(p.next())
	for p.accept(".") {
		p.word()
	}
	if !p.at("{") {
		p.endStatement()
		return p.finish(n)
	}
	outermost := p.outermost
	p.outermost = &Scope{}
	p.block(n)
	for name, hoisted := range p.outermost.Names {
		n.Scope.Names = addTo(n.Scope.Names, name, hoisted[0])
	}
	p.outermost = outermost
	return n
}
