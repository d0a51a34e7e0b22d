package syntax

import (
	"slices"
	"strings"

	"gitgm/gates/internal/code/source"
)

func (p *parser) atom() *Expr {
	e := p.node(Name)
	switch kind := p.token(0).Kind; {
	case kind == source.Identifier:
		e.Text = p.next()
		return e
	case kind == source.String:
		return p.strings()
	case kind == source.Number, p.peek() == ".":
		return p.number()
	}
	switch opener := p.next(); opener {
	case "None", "True", "False", "...":
		e.Kind = Constant
		e.Text = opener
	case "(":
		e.Kind = Tuple
		e.Items = p.items(")")
		if len(e.Items) == 1 && source.TextAt(p.source.Tokens, p.at-2) != "," {
			return e.Items[0]
		}
	case "[":
		e.Kind = List
		e.Items = p.items("]")
	case "{":
		e.Kind = Set
		e.Items = p.items("}")
		if len(e.Items) == 0 || slices.ContainsFunc(e.Items, isDictItem) {
			e.Kind = Dict
		}
	default:
		p.failed = true
	}
	if e.Kind != Tuple && len(e.Items) == 1 && e.Items[0].Kind == Comprehension {
		return e.Items[0]
	}
	return e
}

func isDictItem(e *Expr) bool { return e.Kind == Pair || e.Kind == Star && e.Text == "**" }

// number also reads ".5", "5." and "5.e-3", which the lexer splits.
func (p *parser) number() *Expr {
	e := p.node(Number)
	if p.take(".") {
		e.Text = "."
	}
	if p.token(0).Kind != source.Number {
		p.failed = true
	}
	e.Text += p.next()
	if strings.Contains(e.Text, ".") || p.peek() != "." {
		return e
	}
	dot := p.token(0)
	e.Text += p.next()
	if p.token(0).Kind == source.Identifier && p.token(0).Column == dot.Column+1 {
		e.Text += p.next()
	}
	return e
}

// items reads what stands in brackets, and the closing one.
func (p *parser) items(closer string) []*Expr {
	defer p.ascendTo(p.depth)
	p.descend()
	var items []*Expr
	for !p.failed && p.peek() != closer {
		item := p.bracketed(closer)
		if p.atLoop() {
			item = p.comprehension(item)
		}
		items = append(items, item)
		if !p.take(",") {
			break
		}
	}
	p.expect(closer)
	return items
}

// bracketed reads an item, which may be a keyword argument, a pair or a slice.
func (p *parser) bracketed(closer string) *Expr {
	isKeyword := p.token(1).Text == "=" || p.token(1).Text == "=~"
	if isKeyword {
		keyword := p.node(Keyword)
		keyword.Text = p.name()
		p.next()
		keyword.X = p.item()
		return keyword
	}
	if p.atColon() {
		return p.slice(p.node(Slice))
	}
	item := p.item()
	switch {
	case closer == "}" && p.take(":"):
		return &Expr{Kind: Pair, Line: item.Line, X: item, Items: []*Expr{p.item()}}
	case p.atColon():
		return p.slice(&Expr{Kind: Slice, Line: item.Line, Items: []*Expr{item}})
	}
	return item
}

func (p *parser) atColon() bool { return p.peek() == ":" || p.peek() == "::" }

func (p *parser) slice(slice *Expr) *Expr {
	for p.atColon() {
		p.next()
		if p.startsExpression() {
			slice.Items = append(slice.Items, p.expression())
		}
	}
	return slice
}

func (p *parser) atLoop() bool { return p.peek() == "for" || p.peek() == "async" }

func (p *parser) comprehension(element *Expr) *Expr {
	defer p.ascendTo(p.depth)
	e := &Expr{Kind: Comprehension, Line: element.Line, X: element}
	for p.atLoop() {
		p.descend()
		loop := p.node(Loop)
		p.take("async")
		p.expect("for")
		loop.Items = []*Expr{p.loopTarget()}
		loop.X = p.disjunction()
		e.Items = append(e.Items, loop)
		for p.take("if") {
			e.Items = append(e.Items, p.disjunction())
		}
	}
	return e
}
