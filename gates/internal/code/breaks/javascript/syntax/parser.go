package syntax

import (
	"strings"

	"gitgm/gates/internal/code/source"
)

const (
	// maxDepth bounds how deep nodes nest, and so every recursion over them.
	maxDepth = 600
	// stepsPerToken bounds the wrong guesses that are taken back, which keeps the time linear.
	stepsPerToken = 20
	// aString is what peek gives for any string, as the text between tags may look like an operator.
	aString = `"`
)

// parser reads a range of tokens. Once it has failed it stands at the end, so that every loop stops.
type parser struct {
	file *File
	code *source.File
	cursor
	end          int
	depth, steps int
	// scope is the innermost one, and outermost that of the function's body or of the file.
	scope, outermost *Scope
	// inferring is the scope of the conditional type whose pattern is being read.
	inferring *Scope
}

// cursor is all that a wrong guess takes back.
type cursor struct {
	pos int
	// cut is how much of the token has been read: ">>" may close two lists of type arguments.
	cut    int
	failed bool
}

func newParser(file *File, code *source.File, from, to int) *parser {
	return &parser{file: file, code: code, cursor: cursor{pos: from}, end: to, steps: (to - from + 10) * stepsPerToken}
}

func (p *parser) fail() { p.cursor = cursor{pos: p.end, failed: true} }

func (p *parser) isDone() bool { return p.pos >= p.end }

func (p *parser) textAt(i int) string {
	switch {
	case i >= p.end || i < 0:
		return ""
	case p.code.Tokens[i].Kind == source.String:
		return aString
	}
	return p.code.Tokens[i].Text
}

func (p *parser) peek() string { return p.textAt(p.pos)[p.cut:] }

func (p *parser) ahead(n int) string { return p.textAt(p.pos + n) }

func (p *parser) at(text string) bool { return p.peek() == text }

func (p *parser) isKind(n int, kind source.TokenKind) bool {
	return p.pos+n < p.end && p.code.Tokens[p.pos+n].Kind == kind
}

func (p *parser) isWord(n int) bool {
	return p.isKind(n, source.Identifier) || p.isKind(n, source.Keyword)
}

func (p *parser) startsLine(n int) bool { return p.code.StartsLine(p.pos + n) }

// next reads a token, and returns it as written.
func (p *parser) next() string {
	p.steps--
	if p.isDone() || p.steps < 0 {
		p.fail()
		return ""
	}
	p.pos++
	p.cut = 0
	return p.code.Tokens[p.pos-1].Text
}

func (p *parser) accept(text string) bool {
	if !p.at(text) {
		return false
	}
	p.next()
	return true
}

// flagIf reads a modifier, if it is there.
func (p *parser) flagIf(text string, flag Flags) Flags {
	if p.accept(text) {
		return flag
	}
	return 0
}

func (p *parser) expect(text string) {
	if !p.accept(text) {
		p.fail()
	}
}

func (p *parser) word() string {
	if !p.isWord(0) {
		p.fail()
	}
	return p.next()
}

// closeAngle reads one ">", which may be the start of a longer token.
func (p *parser) closeAngle() {
	if len(p.peek()) > 1 && strings.HasPrefix(p.peek(), ">") {
		p.cut++
		return
	}
	p.expect(">")
}

// skipGroup passes over a pair of brackets.
func (p *parser) skipGroup() {
	closer := p.code.Partner(p.pos)
	if closer < p.pos || closer >= p.end {
		p.fail()
		return
	}
	p.pos = closer + 1
}

// afterGroup is the text that follows the brackets which open here.
func (p *parser) afterGroup() string { return p.textAt(p.code.After(p.pos)) }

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

// try keeps what read has read only if that parses, and read agrees.
func (p *parser) try(read func() bool) bool {
	saved := p.cursor
	if read() && !p.failed {
		return true
	}
	p.cursor = saved
	return false
}

// descend counts a level of recursion, which ascend takes back.
func (p *parser) descend() {
	p.depth++
	if p.depth > maxDepth {
		p.steps = 0
		p.fail()
	}
}

func (p *parser) ascend() { p.depth-- }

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
