package rust

import "gitgm/gates/internal/code/source"

// precedence says how tightly a binary operator binds. It is 0 for what is none.
type precedence int

const (
	assigning precedence = iota + 1
	ranging
	logicalOr
	logicalAnd
	comparing
	bitwiseOr
	bitwiseXor
	bitwiseAnd
	shifting
	adding
	multiplying
)

func precedenceOf(operator string) precedence {
	switch operator {
	case "=", "+=", "-=", "*=", "/=", "%=", "^=", "&=", "|=", "<<=", ">>=":
		return assigning
	case "..", "..=":
		return ranging
	case "||":
		return logicalOr
	case "&&":
		return logicalAnd
	case "==", "!=", "<", "<=", ">", ">=":
		return comparing
	case "|":
		return bitwiseOr
	case "^":
		return bitwiseXor
	case "&":
		return bitwiseAnd
	case "<<", ">>":
		return shifting
	case "+", "-":
		return adding
	case "*", "/", "%":
		return multiplying
	}
	return 0
}

// operator returns the one at hand, and the count of its tokens: angle brackets are kept apart, for the sake of generics.
func (w *walker) operator() (text string, tokens int) {
	if w.Token().Kind != source.Operator {
		return "", 0
	}
	text = w.Text()
	for tokens = 1; text == "<" || text == ">" || text == ">>"; tokens++ {
		next := w.Ahead(tokens).Text
		if next == "" || precedenceOf(text+next) == 0 {
			break
		}
		text += next
	}
	return text, tokens
}

// operators reads what follows a first operand.
func (w *walker) operators(left value) value {
	if w.Take("=") {
		w.assignment(left)
		return value{}
	}
	return w.operatorsAbove(0, left)
}

// operatorsAbove reads as far as the operators bind more tightly than a floor.
func (w *walker) operatorsAbove(floor precedence, left value) value {
	for {
		operator, tokens := w.operator()
		level := precedenceOf(operator)
		if level <= floor {
			return left
		}
		w.At += tokens
		var right value
		if level != ranging || w.startsExpression() {
			right = w.settle(w.operatorsAbove(level, w.unary()))
		}
		left = w.operation(operator, w.settle(left), right)
	}
}

func (w *walker) assignment(place value) {
	w.Descend()
	defer w.Ascend()
	w.expect(expectation{place.typ, place.origin}, w.expression())
}
