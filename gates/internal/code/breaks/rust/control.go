package rust

import (
	"gitgm/gates/internal/code/breaks/checker"
	"gitgm/gates/internal/code/breaks/rust/internal/syntax"
)

// condition reads an expression before a block.
func (w *walker) condition() value {
	outer := w.inCondition
	w.inCondition = true
	v := w.expression()
	w.inCondition = outer
	return v
}

// guardedBlock reads a condition and the block that sees its bindings.
func (w *walker) guardedBlock() value {
	defer w.locals.keep(w.locals.count())
	w.expect(expectation{typ: libraryType("bool")}, w.condition())
	return w.block()
}

// ifChain reads an "if" after its keyword.
func (w *walker) ifChain() value {
	var branches []value
	for {
		branches = append(branches, w.guardedBlock())
		if !w.Take("else") {
			w.expect(expectation{typ: unit}, joined(branches))
			return value{}
		}
		if !w.Take("if") {
			return joined(append(branches, w.block()))
		}
	}
}

// letCondition reads the "let" of a condition after its keyword.
func (w *walker) letCondition() value {
	pattern := w.skipPattern("=")
	w.Expect("=")
	v := w.operatorsAbove(logicalAnd, w.unary())
	w.patternAt(pattern, w.settle(v))
	return value{}
}

// forLoop reads a "for" after its keyword.
func (w *walker) forLoop() value {
	defer w.locals.keep(w.locals.count())
	pattern := w.skipPattern("in")
	w.Expect("in")
	list := w.settle(w.condition())
	w.patternAt(pattern, value{typ: elementOf(list.typ), origin: list.origin})
	w.expect(expectation{typ: unit}, w.block())
	return value{}
}

// elementOf is the type that a "for" takes from a value.
func elementOf(list *typ) *typ {
	whole := list
	asTaken := func(part *typ, _ bool) *typ { return part }
	if list.has(reference) {
		whole = list.arg(0)
		asTaken = func(part *typ, mayChange bool) *typ {
			return &typ{kind: reference, args: []*typ{part}, isMutable: list.isMutable && mayChange, isUnsure: list.isUnsure}
		}
	}
	switch {
	case whole.isNamed("Items"):
		return whole.arg(0)
	case whole.isList():
		return asTaken(whole.arg(0), true)
	case whole.isNamed("HashSet", "BTreeSet"):
		return asTaken(whole.arg(0), false)
	case whole.isMap():
		return &typ{kind: tuple, args: []*typ{asTaken(whole.arg(0), false), asTaken(whole.arg(1), true)}}
	}
	return nil
}

// arms is what a match has shown so far.
type arms struct {
	matched  value
	patterns []*shape
	values   []value
	// lines has the patterns of the arms that take all that they match.
	lines map[string]int
}

// match reads a "match" after its keyword.
func (w *walker) match() value {
	line := w.Line()
	all := &arms{matched: w.settle(w.condition()), lines: map[string]int{}}
	w.nested(func() {
		w.Group(func() {
			for !w.Done() {
				w.arm(all)
			}
		})
	})
	w.checkExhaustive(all.patterns, line)
	return joined(all.values)
}

func (w *walker) arm(all *arms) {
	defer w.locals.keep(w.locals.count())
	attributes := w.Attributes()
	defer w.under(attributes)()
	isConditional := attributes.Condition != ""
	pattern := w.patterns().pattern(subject{value: all.matched})
	all.patterns = append(all.patterns, pattern)
	if w.Take("if") {
		w.expression()
	} else if !isConditional {
		w.checkDoubledArm(all, pattern.choices())
	}
	w.Expect("=>")
	v, endsInBlock := w.leadingExpression()
	if !w.Take(",") && !endsInBlock && !w.Done() {
		w.Fail()
	}
	if isConditional {
		v = value{}
	}
	all.values = append(all.values, v)
}

// checkDoubledArm finds a pattern that an earlier arm has taken.
func (w *walker) checkDoubledArm(all *arms, choices []*shape) {
	for _, choice := range choices {
		text := w.File.Text(choice.span)
		twin := all.lines[text]
		all.lines[text] = choice.line
		if twin != 0 {
			w.addDoubled("the arm "+text, choice.line, checker.Place{Path: w.File.Path, Line: twin})
		}
	}
}

// closure reads a closure from its first bar. The type that is wanted of it may give those of its parameters.
func (w *walker) closure(want *typ) value {
	defer w.locals.keep(w.locals.count())
	if w.Skip() == "|" {
		for i := 0; !w.Done() && !w.Take("|"); i++ {
			w.Attributes()
			pattern := w.skipPattern(":", ",", "|")
			var param value
			if w.Take(":") {
				param.typ = w.writtenType()
			} else if want.has(bounded) {
				param.typ = want.arg(i)
			}
			w.patternAt(pattern, param)
			w.Take(",")
		}
	}
	var result expectation
	if w.Take("->") {
		result.typ = w.writtenType()
	}
	return w.ownBody(result, w.expression)
}

// ownBody reads the body of a closure or an async block, from which "return" does not leave the function.
func (w *walker) ownBody(result expectation, read func() value) value {
	outer := w.result
	w.result = result
	w.expect(result, read())
	w.result = outer
	return value{}
}

// jump reads a "return", "break" or "continue".
func (w *walker) jump() value {
	line := w.Line()
	isReturn := w.Skip() == "return"
	if w.IsLifetime() {
		w.Skip()
	}
	v := value{typ: unit, line: line}
	if w.startsExpression() {
		v = w.expression()
	}
	if isReturn {
		w.expect(w.result, v)
	}
	return value{typ: &typ{kind: never}}
}

// skipPattern passes a pattern, which is read once the value that it takes apart is known.
func (w *walker) skipPattern(ends ...string) syntax.Span {
	from := w.At
	w.SkipTo(ends...)
	return w.Since(from)
}
