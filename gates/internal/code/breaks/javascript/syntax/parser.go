package syntax

import "gitgm/gates/internal/code/source"

// parser makes nodes of the tokens that it scans.
type parser struct {
	file *File
	scanner
	// scope is the innermost one, and outermost that of the function's body or of the file.
	scope, outermost *Scope
	// inferring is the scope of the conditional type whose pattern is being read.
	inferring *Scope
}

func newParser(file *File, code *source.File, from, to int) *parser {
	return &parser{file: file, scanner: scanner{code: code, cursor: cursor{pos: from}, end: to, steps: (to - from + 10) * stepsPerToken}}
}

// list reads items with commas between them, and the closing bracket.
func (p *parser) list(closer string, item func() *Node) []*Node {
	var items []*Node
	for !p.isDone() && !p.at(closer) {
		items = append(items, item())
		if !p.accept(",") {
			break
		}
	}
	p.expect(closer)
	return items
}

func (p *parser) start(kind Kind) *Node { return &Node{Kind: kind, File: p.file, first: p.pos} }

// wrap starts a node whose Left has been read.
func (p *parser) wrap(kind Kind, left *Node) *Node {
	return &Node{Kind: kind, File: p.file, first: left.first, Left: left}
}

func (p *parser) finish(n *Node) *Node {
	n.Tokens = p.code.Tokens[min(n.first, p.pos):p.pos]
	for child := range n.Children() {
		child.Parent = n
		n.height = max(n.height, child.height+1)
	}
	if n.height > maxDepth {
		p.fail()
	}
	return n
}

// leaf reads a token as a node.
func (p *parser) leaf(kind Kind) *Node {
	n := p.start(kind)
	n.Name = p.next()
	if kind == String {
		n.Name = source.Unquote(n.Name)
	}
	return p.finish(n)
}

// invalid fails, and gives a node so that no caller meets nil.
func (p *parser) invalid() *Node {
	p.fail()
	return p.start(Group)
}
