package syntax

import (
	"strings"

	"gitgm/gates/internal/code/source"
)

// strings reads literals that stand side by side, as one.
func (p *parser) strings() *Expr {
	e := p.node(String)
	var texts []string
	for p.token(0).Kind == source.String {
		line := p.line()
		literal := p.next()
		quote := max(strings.IndexAny(literal, `"'`), 0)
		if len(literal) < quote+2 || literal[len(literal)-1] != literal[quote] {
			p.failed = true
		}
		text := source.Unquote(literal)
		texts = append(texts, text)
		switch prefix := literal[:quote]; {
		case strings.ContainsAny(prefix, "fFtT"):
			e.Kind = Formatted
			e.Items = append(e.Items, &Expr{Kind: String, Line: line, Text: text})
		case strings.ContainsAny(prefix, "bB"):
			e.Kind = Bytes
		}
	}
	e.Text = strings.Join(texts, "")
	return e
}

// Fields parses the expressions between the braces of an f-string.
func (e *Expr) Fields() []*Expr {
	var fields []*Expr
	for _, part := range e.Items {
		line := part.Line
		for text := part.Text; strings.Contains(text, "{"); {
			before, after, _ := strings.Cut(text, "{")
			line += strings.Count(before, "\n")
			if strings.HasPrefix(after, "{") || strings.HasSuffix(before, `\N`) {
				text = strings.TrimPrefix(after, "{")
				continue
			}
			code := after[:fieldEnd(after)]
			field := ParseExpr(strings.TrimRight(code, "= "), line)
			if field != nil {
				fields = append(fields, field)
			}
			line += strings.Count(code, "\n")
			text = after[len(code):]
		}
	}
	return fields
}

// fieldEnd finds where a field's code gives way to a conversion, a format or the closing brace.
func fieldEnd(text string) int {
	depth := 0
	var quote byte
	for i := range len(text) {
		switch c := text[i]; {
		case quote != 0:
			if c == quote {
				quote = 0
			}
		case c == '"', c == '\'':
			quote = c
		case depth > 0 || source.Nesting(text[i:i+1]) > 0:
			depth += source.Nesting(text[i : i+1])
		case c == '}', c == ':', c == '!' && !strings.HasPrefix(text[i:], "!="):
			return i
		}
	}
	return len(text)
}
