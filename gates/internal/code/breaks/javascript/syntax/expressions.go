package syntax

const (
	assigning  = 1
	relational = 8
)

// precedences rank the operators between two values.
var precedences = map[string]int{
	"=": assigning, "+=": assigning, "-=": assigning, "*=": assigning, "/=": assigning, "%=": assigning, "**=": assigning, "=~": assigning,
	"&=": assigning, "|=": assigning, "^=": assigning, "<<=": assigning, ">>=": assigning, "&&=": assigning, "||=": assigning, "??=": assigning,
	"??": 2, "||": 2, "&&": 3, "|": 4, "^": 5, "&": 6, "==": 7, "!=": 7, "===": 7, "!==": 7,
	"<": relational, ">": relational, "<=": relational, ">=": relational,
	"in": relational, "instanceof": relational, "as": relational, "satisfies": relational,
	"<<": 9, ">>": 9, "+": 10, "-": 10, "*": 11, "/": 11, "%": 11, "**": 12,
}

func (p *parser) expression() *Node {
	first := p.assignment()
	if !p.at(",") {
		return first
	}
	n := p.wrap(Group, first)
	for p.accept(",") {
		n.Items = append(n.Items, p.assignment())
	}
	return p.finish(n)
}

func (p *parser) assignment() *Node {
	p.descend()
	defer p.ascend()
	if p.atArrow() {
		return p.arrow()
	}
	left := p.binary(assigning)
	switch {
	case p.accept("?"):
		n := p.wrap(Conditional, left)
		n.Items = append(n.Items, p.assignment())
		p.expect(":")
		n.Items = append(n.Items, p.assignment())
		return p.finish(n)
	case precedences[p.peek()] == assigning:
		n := p.wrap(Assign, left)
		n.Name = p.next()
		n.Right = p.assignment()
		return p.finish(n)
	}
	return left
}

// binary reads the operators that bind tighter than a precedence.
func (p *parser) binary(above int) *Node {
	left := p.unary()
	for precedences[p.peek()] > above {
		if p.at("as") || p.at("satisfies") {
			left = p.cast(left)
			continue
		}
		n := p.wrap(Binary, left)
		n.Name = p.next()
		if n.Name == ">>" && (p.at(">") || p.at(">=")) {
			p.next() // the lexer splits ">>>"
		}
		n.Right = p.binary(precedences[n.Name])
		switch n.Name {
		case "instanceof":
			p.noteTest(n, n.Left)
		case "in":
			p.noteTest(n, n.Right)
		}
		left = p.finish(n)
	}
	return left
}

func (p *parser) cast(value *Node) *Node {
	n := p.wrap(Cast, value)
	if p.next() == "satisfies" {
		n.Kind = Satisfies
	}
	n.Flags = p.flagIf("const", Const)
	if !n.Has(Const) {
		n.Type = p.types().anyType()
	}
	return p.finish(n)
}

func (p *parser) unary() *Node {
	p.descend()
	defer p.ascend()
	switch p.peek() {
	case "!", "-", "+", "~", "++", "--", "typeof", "void", "delete", "await":
		n := p.start(Unary)
		n.Name = p.next()
		n.Left = p.unary()
		return p.finish(n)
	case "yield":
		n := p.start(Group)
		p.next()
		p.accept("*")
		if !p.atStatementEnd() && !p.at(")") && !p.at(",") && !p.at("]") {
			n.Left = p.assignment()
		}
		return p.finish(n)
	}
	value := p.suffixes(p.primary(), true)
	if (p.at("++") || p.at("--")) && !p.startsLine(0) {
		p.next()
	}
	return value
}

// suffixes reads the members, indexes and calls that follow a value.
func (p *parser) suffixes(value *Node, withCalls bool) *Node {
	for {
		optional := p.flagIf("?.", Optional)
		var n *Node
		switch {
		case p.accept("."), p.accept(".."), optional != 0 && p.isWord(0):
			n = p.wrap(Member, value)
			n.Name = p.word()
		case p.accept("["):
			n = p.wrap(Index, value)
			n.Right = p.expression()
			p.expect("]")
		case p.at("!") && !p.startsLine(0):
			p.next()
			continue
		case p.atTemplate():
			n = p.wrap(Group, value)
			n.Right = p.template()
		case withCalls && (p.at("(") || p.at("<")):
			n = p.call(value)
		}
		if n == nil {
			return value
		}
		n.Flags |= optional
		value = p.finish(n)
	}
}

// call returns nil if "<" turns out to compare.
func (p *parser) call(callee *Node) *Node {
	n := p.wrap(Call, callee)
	readsGenerics := func() bool {
		n.Generics = p.types().typeArguments()
		return p.at("(") || p.atTemplate() || p.at(";") || p.at(")") || p.at(",")
	}
	if p.at("<") && (!p.file.IsTyped || !p.try(readsGenerics)) {
		return nil
	}
	if !p.accept("(") {
		n.Kind = Group
		return n
	}
	n.Items = p.list(")", p.element)
	for _, argument := range n.Items {
		p.noteTest(n, argument)
	}
	if callee.Is(Member) && (len(n.Items) == 0 || callee.Name == "every") {
		p.noteTest(n, callee.Left)
	}
	return n
}
