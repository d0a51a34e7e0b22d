package syntax

import (
	"hash/fnv"
	"strings"

	"gitgm/gates/internal/code/source"
)

// maxDepth bounds the depth of a tree, and so the recursion of all that reads one.
const maxDepth = 200

// parser reads one logical line at a time. After a failure it sees no more tokens.
type parser struct {
	source *source.File
	file   *File
	// continued holds the lines that end in a backslash.
	continued map[int32]bool
	// at is the next token, and end the first one of the next logical line.
	at, end int
	// linesBefore is added to each token's line.
	linesBefore int
	depth       int
	walruses    []string
	yields      bool
	failed      bool
}

// Parse reads a file from its tokens and its text. It returns nil for what is not Python, or only half written.
func Parse(tokens *source.File, text string) *File {
	if tokens == nil {
		return nil
	}
	p := newParser(tokens, text)
	p.file.Body = p.block(0)
	if p.failed || p.at < len(tokens.Tokens) {
		return nil
	}
	return p.file
}

// ParseText is Parse for code that is no whole file.
func ParseText(text string) *File { return Parse(lex(text), text) }

// ParseExpr reads an expression that stands in a string on some line. It returns nil if there is none.
func ParseExpr(text string, line int) *Expr {
	tokens := lex("(" + text + "\n)")
	if tokens == nil {
		return nil
	}
	p := newParser(tokens, "")
	p.linesBefore = line - 1
	p.end = len(tokens.Tokens)
	e := p.expression()
	if p.failed || p.at < p.end {
		return nil
	}
	return e
}

func lex(text string) *source.File { return source.Parse("text.py", []byte(text)) }

func newParser(tokens *source.File, text string) *parser {
	file := &File{Globals: map[string]bool{}, Nonlocals: map[string]bool{}, Stored: map[string]bool{}, Extended: map[string]bool{}}
	p := &parser{source: tokens, file: file, continued: map[int32]bool{}}
	if !strings.Contains(text, "\\\n") {
		return p
	}
	var number int32
	for line := range strings.Lines(text) {
		number++
		if strings.HasSuffix(line, "\\\n") {
			p.continued[number] = true
		}
	}
	for _, comment := range tokens.Comments {
		delete(p.continued, comment.Line)
	}
	return p
}

// startLine finds the end of the logical line that starts at the next token.
func (p *parser) startLine() {
	p.end = p.source.After(p.at)
	for p.end < len(p.source.Tokens) {
		if p.source.StartsLine(p.end) && !p.continued[p.source.Tokens[p.end].Line-1] {
			return
		}
		p.end = p.source.After(p.end)
	}
}

// token looks ahead within the logical line. Past its end, it gives an operator with no text.
func (p *parser) token(ahead int) source.Token {
	if p.failed || p.at+ahead >= p.end {
		return source.Token{Kind: source.Operator}
	}
	return p.source.Tokens[p.at+ahead]
}

func (p *parser) peek() string { return p.token(0).Text }

func (p *parser) line() int { return int(p.token(0).Line) + p.linesBefore }

// lastLine is where the token before the next one ends.
func (p *parser) lastLine() int {
	if p.at == 0 || p.at > len(p.source.Tokens) {
		return 0
	}
	last := p.source.Tokens[p.at-1]
	return int(last.Line) + strings.Count(last.Text, "\n")
}

func (p *parser) next() string {
	text := p.peek()
	p.at++
	return text
}

// take passes the next token if it has this text.
func (p *parser) take(text string) bool {
	if p.peek() != text {
		return false
	}
	p.at++
	return true
}

// takeEquals passes a "=". The lexer reads "=~" as one operator, and no name depends on the "~".
func (p *parser) takeEquals() bool { return p.take("=") || p.take("=~") }

func (p *parser) expect(text string) {
	if !p.take(text) {
		p.failed = true
	}
}

func (p *parser) name() string {
	if p.token(0).Kind != source.Identifier {
		p.failed = true
	}
	return p.next()
}

// descend goes one level deeper. The caller puts the depth back.
func (p *parser) descend() {
	p.depth++
	if p.depth > maxDepth {
		p.failed = true
	}
}

func (p *parser) ascendTo(depth int) { p.depth = depth }

// hashSince puts off hashing the tokens that were read since one, as few callers want it.
func (p *parser) hashSince(from int) func() uint64 {
	tokens := p.source.Tokens
	tokens = tokens[min(from, len(tokens)):min(p.at, len(tokens))]
	return func() uint64 {
		sum := fnv.New64a()
		var text []byte
		for _, token := range tokens {
			text = append(append(text[:0], token.Text...), 0)
			sum.Write(text)
		}
		return sum.Sum64()
	}
}
