package source

import "gitgm/gates/internal/code/language"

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

// Statements returns the statements between two tokens, such as a function's body.
// It reads the grammars of Go, JavaScript and Python, and returns nil for the others.
func (f *File) Statements(in Range) []Statement {
	if !syntaxes()[f.Language].statements {
		return nil
	}
	return statementReader{cursorOn(f)}.statements(scope{from: in.From, to: min(in.To, len(f.Tokens))})
}

// Spell returns a run of tokens as one line of code.
func (f *File) Spell(r Range) string { return cursor{File: f}.spell(r.From, r.To) }

// BodyRange returns where Body lies in File.Tokens.
func (f *Function) BodyRange() Range { return Range{f.BodyStart, f.BodyStart + len(f.Body)} }

// statementReader splits a body into statements.
type statementReader struct{ cursor }

func (r statementReader) statements(in scope) []Statement {
	var list []Statement
	for in.depth < maxDepth && in.from < in.to {
		if r.is(in.from, ";") {
			in.from++
			continue
		}
		s := r.statement(in)
		list = append(list, s)
		in.from = max(s.To, in.from+1)
	}
	return list
}

// within returns the scope of a statement's part.
func within(outer scope, from, to int) scope {
	return scope{from: from, to: min(to, outer.to), depth: outer.depth + 1}
}

func (r statementReader) statement(in scope) Statement {
	keyword := in.from
	if r.syntax.Grammar == language.PythonGrammar && r.is(keyword, "async") {
		keyword++
	}
	s := Statement{Range: Range{From: in.from}}
	if r.at(keyword).Kind == Keyword && in.depth < maxDepth {
		s.Kind = statementKinds[r.Tokens[keyword].Text]
	}
	switch {
	case r.syntax.Grammar == language.PythonGrammar:
		r.indentedStatement(&s, keyword, in)
	case r.is(keyword, "{"):
		s.Kind = Block
		s.Body = r.statements(within(in, keyword+1, r.closing(keyword)))
		s.To = r.After(keyword)
	case r.isAny(keyword, "case", "default") || r.isName(keyword) && r.is(keyword+1, ":"):
		s.Kind = Block
		s.To = r.find(keyword, in.to, ":") + 1
	case s.Kind == Simple || s.Kind == Closure:
		s.Kind = Simple
		s.To = r.simpleEnd(keyword, in.to)
		s.Head = s.Range
	default:
		r.bracedStatement(&s, keyword, in)
	}
	s.To = min(s.To, in.to)
	s.Closures = r.closures(within(in, s.Head.From, s.Head.To))
	return s
}

func (r statementReader) simpleEnd(i, limit int) int {
	end := r.expressionEnd(i, limit)
	for end < limit && r.is(end, ",") {
		end = r.expressionEnd(end+1, limit)
	}
	if r.isAny(i, "function", "class") {
		end = min(end, r.After(r.bodyBrace(i, limit)))
	}
	return max(end, i+1)
}

func (r statementReader) bracedStatement(s *Statement, keyword int, in scope) {
	body := keyword + 1
	if r.syntax.Grammar == language.GoGrammar {
		for body < in.to && !r.opensGoBody(body, in.to) {
			body = r.After(body)
		}
		s.Head = Range{keyword + 1, min(body, in.to)}
	} else if open := r.find(body, body+2, "("); r.is(open, "(") && (open == body || r.is(body, "await")) {
		s.Head = Range{open + 1, r.closing(open)}
		body = r.After(open)
	}
	s.Body, s.To = r.branchAt(body, in)
	switch {
	case r.is(keyword, "do") && r.is(s.To, "while"):
		s.Head = Range{s.To + 2, r.closing(s.To + 1)}
		s.To = r.After(s.To + 1)
	case s.Kind == If && s.To < in.to && r.is(s.To, "else"):
		chained := r.is(s.To+1, "if")
		s.Else, s.To = r.branchAt(s.To+1, in)
		if chained && len(s.Else) == 1 {
			s.Else[0].ElseIf = true
		}
	}
}

// branchAt reads a block in braces, or one statement.
func (r statementReader) branchAt(i int, in scope) (body []Statement, end int) {
	if i >= in.to || r.is(i, ";") {
		return nil, i + 1
	}
	if r.is(i, "{") {
		return r.statements(within(in, i+1, r.closing(i))), r.After(i)
	}
	s := r.statement(within(in, i, in.to))
	if r.is(s.To, ";") {
		return []Statement{s}, s.To + 1
	}
	return []Statement{s}, s.To
}

func (r statementReader) indentedStatement(s *Statement, keyword int, in scope) {
	lineEnd := min(r.lineAfter(in.from), in.to)
	if s.Kind == Simple && r.is(lineEnd-1, ":") {
		s.Kind = Block
		if r.is(keyword, "match") {
			s.Kind = Switch
		}
	}
	if s.Kind == Simple || in.depth >= maxDepth {
		s.Kind = Simple
		s.To = r.find(in.from, lineEnd, ";")
		s.Head = s.Range
		return
	}
	s.To = r.indentedEnd(in.from, in.to)
	colon := r.find(keyword, s.To, ":")
	s.Head = Range{keyword + 1, colon}
	s.Body = r.statements(within(in, colon+1, s.To))
	mayHaveElse := s.Kind == If || s.Kind == Loop
	if !mayHaveElse || s.To >= in.to || !r.isAny(s.To, "elif", "else") {
		return
	}
	next := r.statement(within(in, s.To, in.to))
	s.Else = next.Body
	s.To = next.To
	if next.Kind == If {
		next.ElseIf = true
		s.Else = []Statement{next}
	}
}

// closures finds the functions with a body in braces among the tokens of an expression.
func (r statementReader) closures(in scope) []Statement {
	var found []Statement
	for i := in.from; i < in.to && r.syntax.Grammar != language.PythonGrammar; i++ {
		open := i + 1
		switch {
		case r.is(i, "=>"):
		case r.Tokens[i].Kind == Keyword && r.isAny(i, "func", "function"):
			for open < in.to && !r.isAny(open, "{", ",", ")", "]", "}", "=") && !r.StartsLine(open) {
				open = r.After(open)
			}
		case r.is(i, ")") && r.syntax.Grammar != language.GoGrammar: // a method
		default:
			continue
		}
		if open < in.to && r.is(open, "{") {
			body := r.statements(within(in, open+1, r.closing(open)))
			found = append(found, Statement{Kind: Closure, Range: Range{i, min(r.After(open), in.to)}, Body: body})
			i = r.After(open) - 1
		}
	}
	return found
}

// opensGoBody tells a body's brace from that of a composite literal, which more of the head follows.
func (r statementReader) opensGoBody(i, limit int) bool {
	after := r.After(i)
	endsStatement := after >= limit || r.StartsLine(after) || r.is(after, "else")
	return r.is(i, "{") && endsStatement
}
