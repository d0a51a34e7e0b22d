package rust

func (w *walker) expression() value { return w.operators(w.unary()) }

func (w *walker) startsExpression() bool {
	isBlock := w.inCondition && w.Is("{")
	return !w.Done() && !isBlock && !w.Is(",", ";", "=>", "=", "else")
}

// unary reads an operand with all that stands before and after it, up to the next binary operator.
func (w *walker) unary() value {
	line := w.Line()
	v := w.prefixed()
	for w.Take("as") {
		target := w.writtenType()
		if target.isNumeric() && v.typ.isWrapped() && !w.inForeignMacro {
			w.mismatch(v.origin, line)
		}
		v = value{typ: target}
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
		return w.prefixOperation(w.settle(w.prefixed()))
	}
	return w.postfix(w.primary())
}
