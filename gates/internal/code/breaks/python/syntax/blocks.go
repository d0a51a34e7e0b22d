package syntax

import (
	"slices"

	"gitgm/gates/internal/code/source"
)

// laterClauses has the keywords that start a compound statement, each with those that may carry it on.
var laterClauses = map[string][]string{
	"if":    {"elif", "else"},
	"for":   {"else"},
	"while": {"else"},
	"try":   {"except", "else", "finally"},
	"with":  nil,
}

// isAt reports whether another line follows, with this indent.
func (p *parser) isAt(column int32) bool {
	return !p.failed && p.at < len(p.source.Tokens) && p.source.Tokens[p.at].Column == column
}

func (p *parser) block(column int32) []*Stmt {
	defer p.ascendTo(p.depth)
	p.descend()
	var body []*Stmt
	for p.isAt(column) {
		p.startLine()
		s := p.compound(column)
		if s == nil {
			body = append(body, p.simpleLine()...)
			continue
		}
		s.EndLine = p.lastLine()
		body = append(body, s)
	}
	return body
}

// suite reads a colon and the block after it.
func (p *parser) suite(owner *Stmt, column int32) []*Stmt {
	owner.Walruses = append(owner.Walruses, p.walruses...)
	p.walruses = nil
	p.expect(":")
	if p.at < p.end {
		return p.simpleLine()
	}
	return p.block(p.indentAfter(column))
}

// indentAfter is the column of the next line, which must be indented further.
func (p *parser) indentAfter(column int32) int32 {
	if p.at >= len(p.source.Tokens) || p.source.Tokens[p.at].Column <= column {
		p.failed = true
		return 0
	}
	return p.source.Tokens[p.at].Column
}

// compound reads a statement that has blocks. It returns nil if the line starts none.
func (p *parser) compound(column int32) *Stmt {
	start := p.line()
	var decorators []*Expr
	for p.take("@") {
		decorators = append(decorators, p.expression())
		if p.at != p.end || !p.isAt(column) {
			p.failed = true
			return nil
		}
		p.startLine()
	}
	isAsync := p.take("async")
	keyword := p.peek()
	later, hasClauses := laterClauses[keyword]
	isMatch := keyword == "match" && p.source.Tokens[p.end-1].Text == ":"
	isDefinition := keyword == "def" || keyword == "class"
	if !hasClauses && !isMatch && !isDefinition {
		return nil
	}
	s := &Stmt{Kind: Compound, Text: keyword, Start: start, Line: p.line(), Decorators: decorators, Async: isAsync}
	switch {
	case isDefinition:
		p.definition(s, column)
	case isMatch:
		p.match(s, column)
	default:
		p.clause(s, column)
		for p.isAt(column) && slices.Contains(later, p.source.Tokens[p.at].Text) {
			p.startLine()
			p.clause(s, column)
		}
	}
	return s
}

func (p *parser) clause(s *Stmt, column int32) {
	clause := Clause{Line: p.line()}
	clause.Keyword = p.next()
	switch clause.Keyword {
	case "for":
		clause.Target = p.loopTarget()
	case "case":
		clause.Target = p.commaList(p.pattern)
		p.take("if")
	case "except":
		p.take("*")
	}
	if p.peek() != ":" {
		clause.Head = p.commaList(p.item)
	}
	clause.Body = p.suite(s, column)
	s.Clauses = append(s.Clauses, clause)
}

// pattern stops before the "if" of a guard.
func (p *parser) pattern() *Expr { return p.aliased(p.starred(p.operation)) }

func (p *parser) match(s *Stmt, column int32) {
	p.next()
	s.Value = p.commaList(p.item)
	p.expect(":")
	inner := p.indentAfter(column)
	for p.isAt(inner) {
		p.startLine()
		p.clause(s, inner)
	}
}

func (p *parser) definition(s *Stmt, column int32) {
	keyword := p.next()
	s.Text = p.name()
	s.TypeParams = p.typeParams()
	if keyword == "def" {
		s.Kind = Def
		p.expect("(")
		s.Params = p.params(")")
		p.expect(")")
		if p.take("->") {
			s.Annotation = p.expression()
		}
	} else {
		s.Kind = Class
		if p.take("(") {
			s.Bases = p.items(")")
		}
	}
	outerYields := p.yields
	p.yields = false
	from := p.at
	s.Body = p.suite(s, column)
	s.BodyHash = p.hashSince(from)
	s.Yields = p.yields
	p.yields = outerYields
}

// typeParams reads the names in "[T: Bound, *Ts]".
func (p *parser) typeParams() []string {
	if p.peek() != "[" {
		return nil
	}
	var names []string
	end := p.source.After(p.at)
	for i := p.at + 1; i < end; i = p.source.After(i) {
		startsParam := slices.Contains([]string{"[", ",", "*", "**"}, p.source.Tokens[i-1].Text)
		if startsParam && p.source.Tokens[i].Kind == source.Identifier {
			names = append(names, p.source.Tokens[i].Text)
		}
	}
	p.at = end
	return names
}

// params reads up to the ")" of a function, or the ":" of a lambda.
func (p *parser) params(closer string) []Param {
	var params []Param
	kind := Ordinary
	for !p.failed && p.peek() != closer {
		switch {
		case p.take("/"):
			for i := len(params) - 1; i >= 0 && params[i].Kind == Ordinary; i-- {
				params[i].Kind = PositionalOnly
			}
		case p.take("**"):
			params = append(params, p.param(Kwargs, closer))
		case p.take("*"):
			kind = KeywordOnly
			if p.peek() != "," {
				params = append(params, p.param(Args, closer))
			}
		default:
			params = append(params, p.param(kind, closer))
		}
		if !p.take(",") {
			break
		}
	}
	return params
}

func (p *parser) param(kind ParamKind, closer string) Param {
	param := Param{Kind: kind, Line: p.line()}
	param.Name = p.name()
	if closer != ":" && p.take(":") {
		param.Annotation = p.starred(p.expression)
	}
	if p.takeEquals() {
		param.Default = p.expression()
	}
	return param
}
