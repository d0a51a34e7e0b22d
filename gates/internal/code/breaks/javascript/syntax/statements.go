package syntax

// body reads all the parser's tokens as the statements of a file or a function. It returns nil if they do not parse.
func (p *parser) body() *Node {
	n := p.start(Block)
	p.enter(n)
	p.outermost = n.Scope
	for !p.isDone() {
		n.Items = append(n.Items, p.statement())
	}
	p.finish(n)
	if p.failed {
		return nil
	}
	return n
}

func (p *parser) statement() *Node {
	p.descend()
	defer p.ascend()
	if declared := p.declaration(); declared != nil {
		return declared
	}
	switch p.peek() {
	case "{":
		return p.block(p.start(Block))
	case "if", "while":
		return p.ifStatement()
	case "for":
		return p.forStatement()
	case "switch":
		return p.switchStatement()
	case "try":
		return p.tryStatement()
	case "return", "throw":
		return p.returnStatement()
	case "export":
		return p.modules().exportStatement()
	case "import":
		if p.ahead(1) != "(" && p.ahead(1) != "." {
			return p.modules().importStatement()
		}
	}
	return p.simpleStatement()
}

func (p *parser) simpleStatement() *Node {
	n := p.start(Group)
	switch {
	case p.accept(";"):
	case p.accept("do"):
		n.Left = p.statement()
		p.expect("while")
		n.Right = p.parenthesized()
		p.accept(";")
	case p.accept("break"), p.accept("continue"), p.accept("debugger"):
		if p.isWord(0) && !p.startsLine(0) {
			p.next()
		}
		p.endStatement()
	case p.isWord(0) && p.ahead(1) == ":":
		p.next()
		p.next()
		n.Left = p.statement()
	default:
		n = p.expression()
		p.endStatement()
		return n
	}
	return p.finish(n)
}

func (p *parser) atStatementEnd() bool {
	return p.isDone() || p.at(";") || p.at("}") || p.startsLine(0)
}

func (p *parser) endStatement() {
	if !p.atStatementEnd() {
		p.fail()
	}
	p.accept(";")
}

// block reads statements in braces, as the items and the scope of a node.
func (p *parser) block(n *Node) *Node {
	defer p.enter(n)()
	p.expect("{")
	for !p.isDone() && !p.at("}") {
		n.Items = append(n.Items, p.statement())
	}
	p.expect("}")
	return p.finish(n)
}

func (p *parser) parenthesized() *Node {
	p.expect("(")
	n := p.expression()
	p.expect(")")
	return n
}

func (p *parser) ifStatement() *Node {
	n := p.start(If)
	word := p.next()
	n.Left = p.parenthesized()
	n.Items = append(n.Items, p.statement())
	if word == "if" && p.accept("else") {
		n.Items = append(n.Items, p.statement())
	}
	return p.finish(n)
}

func (p *parser) forStatement() *Node {
	n := p.start(Block)
	defer p.enter(n)()
	p.next()
	p.accept("await")
	p.expect("(")
	for !p.isDone() && !p.at(")") {
		switch {
		case p.accept(";"), p.accept("of"):
		case p.atVariables():
			n.Items = append(n.Items, p.variables())
		default:
			n.Items = append(n.Items, p.expression())
		}
	}
	p.expect(")")
	n.Items = append(n.Items, p.statement())
	return p.finish(n)
}

func (p *parser) switchStatement() *Node {
	n := p.start(Switch)
	p.next()
	n.Left = p.parenthesized()
	defer p.enter(n)()
	p.expect("{")
	for !p.isDone() && !p.at("}") {
		n.Items = append(n.Items, p.caseClause())
	}
	p.expect("}")
	return p.finish(n)
}

func (p *parser) caseClause() *Node {
	n := p.start(Case)
	if !p.accept("default") {
		p.expect("case")
		n.Left = p.expression()
	}
	p.expect(":")
	for !p.isDone() && !p.at("}") && !p.at("case") && !p.at("default") {
		n.Items = append(n.Items, p.statement())
	}
	return p.finish(n)
}

func (p *parser) tryStatement() *Node {
	n := p.start(Group)
	p.next()
	n.Items = append(n.Items, p.block(p.start(Block)))
	if p.accept("catch") {
		n.Items = append(n.Items, p.catchClause())
	}
	if p.accept("finally") {
		n.Items = append(n.Items, p.block(p.start(Block)))
	}
	return p.finish(n)
}

func (p *parser) catchClause() *Node {
	n := p.start(Block)
	defer p.enter(n)()
	if p.accept("(") {
		n.Params = p.list(")", p.parameter)
	}
	n.Items = append(n.Items, p.block(p.start(Block)))
	return p.finish(n)
}

func (p *parser) returnStatement() *Node {
	n := p.start(Return)
	if p.next() == "throw" {
		n.Kind = Group
	}
	if !p.atStatementEnd() {
		n.Left = p.expression()
	}
	p.endStatement()
	return p.finish(n)
}
