package syntax

import "gitgm/gates/internal/code/source"

func (p *parser) node(kind ExprKind) *Expr { return &Expr{Kind: kind, Line: p.line()} }

func (p *parser) startsExpression() bool {
	switch p.peek() {
	case "(", "[", "{", "*", "**", "...", ".", "None", "True", "False", "lambda", "await", "yield":
		return true
	}
	kind := p.token(0).Kind
	return isUnary(p.peek()) || kind != source.Operator && kind != source.Keyword
}

func isUnary(operator string) bool {
	switch operator {
	case "-", "+", "~", "not", "--", "++":
		return true
	}
	return false
}

func isBinary(operator string) bool {
	switch operator {
	case "+", "-", "*", "/", "//", "%", "**", "@", "&", "|", "^", "<<", ">>", "--", "++",
		"<", ">", "<=", ">=", "==", "!=", "in", "is", "not":
		return true
	}
	return false
}

// commaList reads one item, or a tuple of them with no brackets.
func (p *parser) commaList(item func() *Expr) *Expr {
	first := item()
	if p.peek() != "," {
		return first
	}
	tuple := &Expr{Kind: Tuple, Line: first.Line, Items: []*Expr{first}}
	for p.take(",") && p.startsExpression() {
		tuple.Items = append(tuple.Items, item())
	}
	return tuple
}

func (p *parser) starred(operand func() *Expr) *Expr {
	if p.peek() != "*" && p.peek() != "**" {
		return operand()
	}
	star := p.node(Star)
	star.Text = p.next()
	star.X = operand()
	return star
}

func (p *parser) element() *Expr { return p.starred(p.expression) }

// item is an element that may be given a name with "as".
func (p *parser) item() *Expr { return p.aliased(p.element()) }

func (p *parser) aliased(e *Expr) *Expr {
	if !p.take("as") {
		return e
	}
	return &Expr{Kind: As, Line: e.Line, X: e, Items: []*Expr{p.primary()}}
}

// loopTarget reads what stands between "for" and "in", and the "in".
func (p *parser) loopTarget() *Expr {
	target := p.commaList(func() *Expr { return p.starred(p.primary) })
	p.expect("in")
	return target
}

func (p *parser) expression() *Expr {
	defer p.ascendTo(p.depth)
	p.descend()
	switch {
	case p.peek() == "lambda":
		return p.lambda()
	case p.peek() == "yield":
		return p.yield()
	case p.token(1).Text == ":=":
		walrus := p.node(Walrus)
		walrus.Text = p.name()
		p.walruses = append(p.walruses, walrus.Text)
		p.next()
		walrus.X = p.expression()
		return walrus
	}
	e := p.disjunction()
	if !p.take("if") {
		return e
	}
	condition := p.disjunction()
	p.expect("else")
	return &Expr{Kind: Conditional, Line: e.Line, X: condition, Items: []*Expr{e, p.expression()}}
}

func (p *parser) lambda() *Expr {
	lambda := p.node(Lambda)
	p.next()
	lambda.Params = p.params(":")
	for _, param := range lambda.Params {
		if param.Default != nil {
			lambda.Items = append(lambda.Items, param.Default)
		}
	}
	p.expect(":")
	lambda.X = p.expression()
	return lambda
}

func (p *parser) yield() *Expr {
	yield := p.node(Yield)
	p.next()
	p.yields = true
	if p.take("from") {
		yield.Text = "from"
	}
	if p.startsExpression() {
		yield.X = p.commaList(p.element)
	}
	return yield
}

func (p *parser) atBinary() bool {
	assignsProduct := p.peek() == "@" && p.token(1).Text == "="
	return isBinary(p.peek()) && !assignsProduct
}

func (p *parser) disjunction() *Expr { return p.joined("or", p.conjunction) }

func (p *parser) conjunction() *Expr { return p.joined("and", p.negation) }

// joined reads one operand, or several with an operator between them.
func (p *parser) joined(operator string, operand func() *Expr) *Expr {
	first := operand()
	if p.peek() != operator {
		return first
	}
	operation := &Expr{Kind: Operation, Line: first.Line, Text: operator, Items: []*Expr{first}}
	for p.take(operator) {
		operation.Items = append(operation.Items, operand())
	}
	return operation
}

func (p *parser) negation() *Expr {
	if p.peek() != "not" {
		return p.operation()
	}
	defer p.ascendTo(p.depth)
	p.descend()
	e := p.node(Operation)
	e.Text = p.next()
	e.Items = []*Expr{p.negation()}
	return e
}

// operation reads operands and the operators between them, which all bind alike.
func (p *parser) operation() *Expr {
	first := p.operand()
	if !p.atBinary() {
		return first
	}
	operation := &Expr{Kind: Operation, Line: first.Line, Text: p.peek(), Items: []*Expr{first}}
	for p.atBinary() {
		operator := p.next()
		if operator != operation.Text {
			operation.Text = ""
		}
		if operator == "not" {
			p.expect("in")
		}
		operation.Items = append(operation.Items, p.operand())
	}
	return operation
}

func (p *parser) operand() *Expr {
	if !isUnary(p.peek()) && p.peek() != "await" {
		return p.primary()
	}
	defer p.ascendTo(p.depth)
	p.descend()
	e := p.node(Operation)
	e.Text = p.next()
	operand := p.operand()
	if e.Text == "await" {
		return &Expr{Kind: Await, Line: e.Line, X: operand}
	}
	e.Items = []*Expr{operand}
	return e
}

// primary reads an atom with its attributes, calls and subscripts.
func (p *parser) primary() *Expr {
	defer p.ascendTo(p.depth)
	e := p.atom()
	for {
		p.descend()
		switch {
		case p.take("."):
			e = &Expr{Kind: Attribute, Line: p.line(), X: e}
			e.Text = p.name()
		case p.take("("):
			e = &Expr{Kind: Call, Line: e.Line, X: e, Items: p.items(")")}
		case p.take("["):
			e = &Expr{Kind: Subscript, Line: e.Line, X: e, Items: p.items("]")}
		default:
			return e
		}
	}
}
