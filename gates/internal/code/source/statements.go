package source

// StatementKind says how a statement steers the flow.
type StatementKind uint8

// The kinds of statement.
const (
	Simple StatementKind = iota
	If
	Loop
	Switch
	Catch
	Block   // try, finally, with, a case or bare braces: it runs straight through
	Closure // a function inside the function
)

// Range is a run of File.Tokens, from an index up to another.
type Range struct{ From, To int }

// Statement is one statement, with those inside it.
type Statement struct {
	Kind StatementKind
	Range
	// Head is the condition or the loop's clause, without its keyword and brackets.
	// For a simple statement it is the whole, without the semicolon.
	Head     Range
	Body     []Statement
	Else     []Statement
	ElseIf   bool        // it is the whole Else of the statement above, and was written as one chain with it
	Closures []Statement // those in Head
}

var statementKinds = map[string]StatementKind{
	"if": If, "elif": If, "for": Loop, "while": Loop, "do": Loop, "switch": Switch, "select": Switch,
	"catch": Catch, "except": Catch, "try": Block, "finally": Block, "with": Block, "else": Block,
	"def": Closure, "class": Closure,
}

// HasStatements reports whether Statements reads the language.
func (l Language) HasStatements() bool {
	return l == Go || l == JavaScript || l == TypeScript || l == Python
}

// Statements returns the statements between two tokens, such as a function's body.
func (f *File) Statements(in Range) []Statement {
	if !f.Language.HasStatements() {
		return nil
	}
	p := parser{File: f, syntax: syntaxes()[f.Language]}
	return p.statements(scope{from: in.From, to: min(in.To, len(f.Tokens))})
}

// Spell returns a run of tokens as one line of code.
func (f *File) Spell(r Range) string { return (&parser{File: f}).spell(r.From, r.To) }

// BodyRange returns where Body lies in File.Tokens.
func (f *Function) BodyRange() Range { return Range{f.BodyStart, f.BodyStart + len(f.Body)} }

func (p *parser) statements(in scope) []Statement {
	var list []Statement
	for in.depth < maxDepth && in.from < in.to {
		if p.is(in.from, ";") {
			in.from++
			continue
		}
		s := p.statement(in)
		list = append(list, s)
		in.from = max(s.To, in.from+1)
	}
	return list
}

// within returns the scope of a statement's part.
func within(outer scope, from, to int) scope {
	return scope{from: from, to: min(to, outer.to), depth: outer.depth + 1}
}

func (p *parser) statement(in scope) Statement {
	keyword := in.from
	if p.Language == Python && p.is(keyword, "async") {
		keyword++
	}
	s := Statement{Range: Range{From: in.from}}
	if p.at(keyword).Kind == Keyword && in.depth < maxDepth {
		s.Kind = statementKinds[p.Tokens[keyword].Text]
	}
	switch {
	case p.Language == Python:
		p.indentedStatement(&s, keyword, in)
	case p.is(keyword, "{"):
		s.Kind = Block
		s.Body = p.statements(within(in, keyword+1, p.closing(keyword)))
		s.To = p.After(keyword)
	case p.isAny(keyword, "case", "default") || p.isName(keyword) && p.is(keyword+1, ":"):
		s.Kind = Block
		s.To = p.find(keyword, in.to, ":") + 1
	case s.Kind == Simple || s.Kind == Closure:
		s.Kind = Simple
		s.To = p.simpleEnd(keyword, in.to)
		s.Head = s.Range
	default:
		p.bracedStatement(&s, keyword, in)
	}
	s.To = min(s.To, in.to)
	s.Closures = p.closures(within(in, s.Head.From, s.Head.To))
	return s
}

func (p *parser) simpleEnd(i, limit int) int {
	end := p.expressionEnd(i, limit)
	for end < limit && p.is(end, ",") {
		end = p.expressionEnd(end+1, limit)
	}
	if p.isAny(i, "function", "class") {
		end = min(end, p.After(p.scriptBrace(i, limit)))
	}
	return max(end, i+1)
}

func (p *parser) bracedStatement(s *Statement, keyword int, in scope) {
	body := keyword + 1
	if p.Language == Go {
		// The brace of a composite literal is followed by more of the head.
		for body < in.to && (!p.is(body, "{") || p.After(body) < in.to && !p.StartsLine(p.After(body)) && !p.is(p.After(body), "else")) {
			body = p.After(body)
		}
		s.Head = Range{keyword + 1, min(body, in.to)}
	} else if open := p.find(body, body+2, "("); p.is(open, "(") && (open == body || p.is(body, "await")) {
		s.Head = Range{open + 1, p.closing(open)}
		body = p.After(open)
	}
	s.Body, s.To = p.branchAt(body, in)
	switch {
	case p.is(keyword, "do") && p.is(s.To, "while"):
		s.Head = Range{s.To + 2, p.closing(s.To + 1)}
		s.To = p.After(s.To + 1)
	case s.Kind == If && s.To < in.to && p.is(s.To, "else"):
		chained := p.is(s.To+1, "if")
		s.Else, s.To = p.branchAt(s.To+1, in)
		if chained && len(s.Else) == 1 {
			s.Else[0].ElseIf = true
		}
	}
}

// branchAt reads a block in braces, or one statement.
func (p *parser) branchAt(i int, in scope) (body []Statement, end int) {
	if i >= in.to || p.is(i, ";") {
		return nil, i + 1
	}
	if p.is(i, "{") {
		return p.statements(within(in, i+1, p.closing(i))), p.After(i)
	}
	s := p.statement(within(in, i, in.to))
	if p.is(s.To, ";") {
		return []Statement{s}, s.To + 1
	}
	return []Statement{s}, s.To
}

func (p *parser) indentedStatement(s *Statement, keyword int, in scope) {
	lineEnd := min(p.lineAfter(in.from), in.to)
	if s.Kind == Simple && p.is(lineEnd-1, ":") {
		s.Kind = Block
		if p.is(keyword, "match") {
			s.Kind = Switch
		}
	}
	if s.Kind == Simple || in.depth >= maxDepth {
		s.Kind = Simple
		s.To = p.find(in.from, lineEnd, ";")
		s.Head = s.Range
		return
	}
	s.To = p.pythonBlockEnd(in.from, in.to)
	colon := p.find(keyword, s.To, ":")
	s.Head = Range{keyword + 1, colon}
	s.Body = p.statements(within(in, colon+1, s.To))
	if s.Kind != If && s.Kind != Loop || s.To >= in.to || !p.isAny(s.To, "elif", "else") {
		return
	}
	next := p.statement(within(in, s.To, in.to))
	s.Else, s.To = next.Body, next.To
	if next.Kind == If {
		next.ElseIf = true
		s.Else = []Statement{next}
	}
}

// closures finds the functions with a body in braces among the tokens of an expression.
func (p *parser) closures(in scope) []Statement {
	var found []Statement
	for i := in.from; i < in.to && p.Language != Python; i++ {
		open := i + 1
		switch {
		case p.is(i, "=>"):
		case p.Tokens[i].Kind == Keyword && p.isAny(i, "func", "function"):
			for open < in.to && !p.isAny(open, "{", ",", ")", "]", "}", "=") && !p.StartsLine(open) {
				open = p.After(open)
			}
		case p.is(i, ")") && p.Language != Go: // a method
		default:
			continue
		}
		if open < in.to && p.is(open, "{") {
			body := p.statements(within(in, open+1, p.closing(open)))
			found = append(found, Statement{Kind: Closure, Range: Range{i, min(p.After(open), in.to)}, Body: body})
			i = p.After(open) - 1
		}
	}
	return found
}
