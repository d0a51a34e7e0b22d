package syntax

import (
	"strings"

	"gitgm/gates/internal/code/source"
)

// simpleLine reads the rest of a logical line, as statements that have no block.
func (p *parser) simpleLine() []*Stmt {
	var body []*Stmt
	for !p.failed && p.at < p.end {
		s := &Stmt{Start: p.line(), Line: p.line()}
		p.simple(s)
		s.EndLine = p.lastLine()
		s.Walruses = p.walruses
		p.walruses = nil
		body = append(body, s)
		if p.at < p.end {
			p.expect(";")
		}
	}
	return body
}

func (p *parser) simple(s *Stmt) {
	switch p.peek() {
	case "import", "from":
		p.imports(s)
	case "pass", "break", "continue", "return", "del", "assert", "raise", "global", "nonlocal":
		p.keywordStatement(s)
	default:
		p.assignment(s)
	}
}

func (p *parser) keywordStatement(s *Stmt) {
	s.Text = p.next()
	if p.startsExpression() {
		s.Value = p.commaList(p.element)
	}
	if s.Text == "raise" && p.take("from") {
		s.Value = &Expr{Kind: Tuple, Line: s.Line, Items: []*Expr{s.Value, p.expression()}}
		p.failed = p.failed || s.Value.Items[0] == nil
	}
	for _, name := range s.Value.Elements() {
		switch s.Text {
		case "global":
			p.file.Globals[name.Text] = true
		case "nonlocal":
			p.file.Nonlocals[name.Text] = true
		}
	}
}

// assignment reads an expression, and what is assigned to it, if anything.
func (p *parser) assignment(s *Stmt) {
	if p.peek() == "type" && p.token(1).Kind == source.Identifier {
		p.next()
		s.Value = &Expr{Kind: Name, Line: s.Line, Text: p.name()}
		s.TypeParams = p.typeParams()
		s.Text = "type"
	} else {
		s.Value = p.commaList(p.element)
	}
	if p.take(":") {
		s.Kind = Assign
		s.Annotation = p.expression()
		if p.peek() == "" || p.peek() == ";" {
			s.Targets = []*Expr{s.Value}
			s.Value = nil
		}
	}
	for p.peek() == "@" || strings.HasSuffix(p.peek(), "=") || p.peek() == "=~" {
		s.Kind = Assign
		if !p.takeEquals() {
			s.Text = p.next()
			p.take("=")
		}
		s.Targets = append(s.Targets, s.Value)
		s.Value = p.commaList(p.element)
	}
	p.noteStores(s)
}

func (p *parser) noteStores(s *Stmt) {
	if s.Value.Is(Call) && s.Value.X.Dotted() == "setattr" && len(s.Value.Items) > 0 {
		p.file.Extended[s.Value.Items[0].Dotted()] = true
	}
	for _, target := range s.Targets {
		for _, leaf := range target.Leaves() {
			if leaf.Kind == Attribute && leaf.X.Dotted() != "self" {
				p.file.Stored[leaf.Text] = true
			}
		}
	}
}

func (p *parser) imports(s *Stmt) {
	s.Kind = Import
	if p.take("from") {
		var module strings.Builder
		for p.peek() != "import" && p.peek() != "" {
			module.WriteString(p.next())
		}
		s.Text = module.String()
	}
	p.expect("import")
	isBracketed := p.take("(")
	for !p.failed && p.peek() != ")" {
		s.Names = append(s.Names, p.alias())
		if !p.take(",") {
			break
		}
	}
	if isBracketed {
		p.expect(")")
	}
}

func (p *parser) alias() Alias {
	alias := Alias{Line: p.line(), Name: "*"}
	if p.take("*") {
		return alias
	}
	parts := []string{p.name()}
	for p.take(".") {
		parts = append(parts, p.name())
	}
	alias.Name = strings.Join(parts, ".")
	if p.take("as") {
		alias.As = p.name()
	}
	return alias
}
