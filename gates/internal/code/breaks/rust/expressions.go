package rust

import (
	"strings"

	"gitgm/gates/internal/code/breaks/rust/internal/syntax"
	"gitgm/gates/internal/code/source"
)

const (
	comparisons syntax.WordList = "== != < <= > && ||"
	arithmetic  syntax.WordList = "+ - * / % ^ & | += -= *= /= %= ^= &= |= <<= = .. ..="
)

func (w *walker) expression() value { return w.operators(w.unary()) }

func (w *walker) isOperator() bool {
	return w.Token().Kind == source.Operator && (comparisons.Has(w.Text()) || arithmetic.Has(w.Text()))
}

// skipOperator passes a binary operator, which may be several tokens, as ">=" is.
func (w *walker) skipOperator() {
	switch w.Skip() {
	case ">":
		w.Take(">")
		w.Take("=")
	case "<":
		w.Take("<")
	}
}

// operators reads what follows a first operand. It leaves their precedence aside, and so their type is unknown.
func (w *walker) operators(left value) value {
	if w.Take("=") {
		w.assignment(left)
		return value{}
	}
	for w.isOperator() {
		isRange := w.Is("..", "..=")
		w.skipOperator()
		if !isRange || w.startsExpression() {
			w.settle(w.unary())
		}
		left = value{}
	}
	return left
}

func (w *walker) assignment(place value) {
	w.Descend()
	defer w.Ascend()
	w.expect(expectation{place.typ, place.origin}, w.expression())
}

func (w *walker) startsExpression() bool {
	isBlock := w.inCondition && w.Is("{")
	return !w.Done() && !isBlock && !w.Is(",", ";", "=>", "=", "else")
}

// unary reads an operand with all that stands before and after it, up to the next binary operator.
func (w *walker) unary() value {
	v := w.prefixed()
	for w.Take("as") {
		v = value{typ: w.writtenType(), line: w.Line()}
	}
	return v
}

func (w *walker) prefixed() value {
	w.Descend()
	defer w.Ascend()
	switch w.Text() {
	case "&", "&&":
		isDouble := w.Skip() == "&&"
		isRaw := w.Is("raw") && (w.Ahead(1).Text == "const" || w.Ahead(1).Text == "mut")
		if isRaw {
			w.At += 2
		}
		isMutable := w.Take("mut")
		v := w.settle(w.prefixed())
		v.typ = referenceTo(v.typ, isMutable)
		if isDouble || isRaw {
			return value{}
		}
		return v
	case "*":
		w.Skip()
		v := w.settle(w.prefixed())
		if !v.typ.isPlain() {
			return value{}
		}
		v.typ, _ = w.derefTarget(v.typ, false)
		return v
	case "-", "!":
		w.Skip()
		w.settle(w.prefixed())
		return value{}
	}
	return w.postfix(w.primary())
}

func (w *walker) primary() value {
	w.Descend()
	defer w.Ascend()
	w.Attributes()
	line := w.Line()
	v := w.operand()
	if v.line == 0 {
		v.line = line
	}
	return v
}

func (w *walker) operand() value {
	switch {
	case w.Token().Kind == source.Number:
		return value{typ: w.number()}
	case w.Token().Kind == source.String:
		return value{typ: stringType(w.Skip())}
	case w.Take("_"):
		return value{}
	case w.StartsPath():
		return w.pathExpression()
	case w.IsLifetime(): // a label, by which "break" may give the block any value
		w.Skip()
		w.Expect(":")
		w.primary()
		return value{}
	}
	switch w.Text() {
	case "(":
		return w.parenthesized()
	case "[":
		return w.array()
	case "{":
		return w.block()
	case "|", "||":
		return w.closure(nil)
	case "return", "break", "continue":
		return w.jump()
	}
	return w.keywordOperand()
}

func (w *walker) keywordOperand() value {
	switch w.Skip() {
	case "true", "false":
		return value{typ: libraryType("bool")}
	case "if":
		return w.ifChain()
	case "match":
		return w.match()
	case "let":
		return w.letCondition()
	case "for":
		return w.forLoop()
	case "while":
		w.expect(expectation{typ: unit}, w.guardedBlock())
	case "loop":
		w.expect(expectation{typ: unit}, w.block())
	case "unsafe", "const":
		return w.block()
	case "move":
		return w.closure(nil)
	case "async":
		w.Take("move")
		return w.ownBody(expectation{}, w.primary)
	case "..", "..=":
		if w.startsExpression() {
			w.unary()
		}
	default:
		w.Fail()
	}
	return value{}
}

func (w *walker) number() *typ {
	text := w.Skip()
	if w.Is(".") && w.Ahead(1).Kind != source.Identifier { // "1."
		w.Skip()
		return &typ{kind: floatLiteral}
	}
	isHex := strings.HasPrefix(text, "0x")
	suffix := strings.IndexAny(text, "iuf")
	if isHex {
		suffix = strings.IndexAny(text, "iu")
	}
	switch {
	case suffix > 0 && primitives.Has(text[suffix:]):
		return libraryType(text[suffix:])
	case strings.ContainsAny(text, ".eE") && !isHex:
		return &typ{kind: floatLiteral}
	}
	return &typ{kind: integerLiteral}
}

func stringType(literal string) *typ {
	switch literal[0] {
	case '"', 'r':
		return referenceTo(libraryType("str"), false)
	case '\'':
		return libraryType("char")
	}
	return nil
}

func (w *walker) parenthesized() value {
	endsInComma := w.File.Tokens[w.Inside().To-1].Text == ","
	isAssigned := w.File.Tokens[min(w.Inside().To+1, len(w.File.Tokens)-1)].Text == "="
	var parts []value
	w.nested(func() { w.List(func() { parts = append(parts, w.expression()) }) })
	switch {
	case isAssigned:
		return value{}
	case len(parts) == 1 && !endsInComma:
		return parts[0]
	}
	result := value{typ: &typ{kind: tuple}}
	for _, part := range parts {
		part = w.settle(part)
		result.typ.args = append(result.typ.args, part.typ)
		result.origin = result.origin.and(part.origin)
	}
	return result
}

func (w *walker) array() value {
	w.nested(func() {
		w.List(func() {
			w.settle(w.expression())
			if w.Take(";") {
				w.expression()
			}
		})
	})
	return value{typ: libraryType("slice")}
}
