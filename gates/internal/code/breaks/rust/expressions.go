package rust

import (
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
	line := w.Line()
	v := w.prefixed()
	for w.Take("as") {
		v = value{typ: w.writtenType()}
	}
	if v.line == 0 {
		v.line = line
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
		target, derefs := w.derefTarget(v.typ, false)
		if !derefs {
			return value{}
		}
		v.typ = target
		return v
	case "-", "!":
		w.Skip()
		w.settle(w.prefixed())
		return value{}
	}
	return w.postfix(w.primary())
}
