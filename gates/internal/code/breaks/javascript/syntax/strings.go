package syntax

import (
	"path"
	"strings"

	"gitgm/gates/internal/code/source"
)

// templateDepth is what a template counts for in depth. The code in one is lexed anew at each level.
const templateDepth = 50

func (p *parser) atTemplate() bool { return p.at(aString) && p.code.Tokens[p.pos].Text[0] == '`' }

// stringValue reads a string, a template or a regular expression.
func (p *parser) stringValue() *Node {
	switch {
	case p.atTemplate():
		return p.template()
	case p.code.Tokens[p.pos].Text[0] == '/':
		return p.leaf(Group)
	}
	return p.leaf(String)
}

func (p *parser) template() *Node {
	token := p.code.Tokens[p.pos]
	if !strings.Contains(token.Text, "${") {
		return p.leaf(String)
	}
	n := p.start(Template)
	p.next()
	// The lexer gives a template as one token. Code in it that does not parse is left out.
	code := source.Parse("template"+path.Ext(p.file.Path), []byte(codeIn(token.Text)))
	if code == nil || code.Problem != nil {
		return p.finish(n)
	}
	for i := range code.Tokens {
		code.Tokens[i].Line += token.Line - 1
	}
	inner := newParser(p.file, code, 0, len(code.Tokens))
	inner.depth = p.depth + templateDepth
	inner.scope = p.scope
	inner.outermost = p.outermost
	for !inner.isDone() {
		n.Items = append(n.Items, inner.parenthesized())
	}
	if inner.failed {
		n.Items = nil
	}
	return p.finish(n)
}

// codeIn keeps a template's line ends, and its code with each ${part} as (part).
func codeIn(template string) string {
	var code strings.Builder
	for i := 1; i < len(template); i++ {
		switch {
		case template[i] == '\n':
			code.WriteByte('\n')
		case template[i] == '\\' && !strings.HasPrefix(template[i+1:], "\n"):
			i++
		case strings.HasPrefix(template[i:], "${"):
			end := closingBrace(template, i+2)
			code.WriteString("(" + template[i+2:end] + ")")
			i = end
		}
	}
	return code.String()
}

// closingBrace finds the end of the code that starts at an offset, or the text's end.
func closingBrace(text string, from int) int {
	closers := []byte{'}'}
	for i := from; i < len(text); i++ {
		wanted := closers[len(closers)-1]
		switch c := text[i]; {
		case c == '\\':
			i++
		case c == wanted && len(closers) == 1:
			return i
		case c == wanted:
			closers = closers[:len(closers)-1]
		case c == '{' && (wanted == '}' || wanted == '`' && text[i-1] == '$'):
			closers = append(closers, '}')
		case wanted == '}' && strings.IndexByte("'\"`", c) >= 0:
			closers = append(closers, c)
		}
	}
	return len(text)
}
