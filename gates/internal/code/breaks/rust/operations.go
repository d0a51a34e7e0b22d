package rust

// An operator is judged only between types of the standard library, for which no other crate can define it.

// operation notes operands that plainly do not go together, and gives the result.
func (w *walker) operation(operator string, left, right value) value {
	if w.inForeignMacro {
		return value{}
	}
	boolean := libraryType("bool")
	switch precedenceOf(operator) {
	case logicalOr, logicalAnd:
		w.expect(expectation{typ: boolean}, left)
		w.expect(expectation{typ: boolean}, right)
		return value{typ: boolean, line: left.line}
	case comparing:
		w.checkComparison(left, right)
		w.derives().requireEquality(left, right)
		return value{typ: boolean, line: left.line}
	case shifting:
		return value{}
	case assigning:
		if operator != "=" && operator != "<<=" && operator != ">>=" {
			w.computed(left, right)
		}
		return value{}
	case ranging:
		step := w.computed(left, right)
		if left.typ.has(reference) {
			step = value{}
		}
		step.typ = libraryType("Items", step.typ)
		return step
	}
	return w.computed(left, right)
}

// computed gives the number that arithmetic makes of two numbers.
func (w *walker) computed(left, right value) value {
	a := left.typ.peeled()
	b := right.typ.peeled()
	if !a.isNumeric() || !b.isNumeric() {
		isWrapped := a.isWrapped() || b.isWrapped()
		if isWrapped && a.family() != "" && b.family() != "" {
			w.mismatch(w.originOfEither(left, right), left.line)
		}
		return value{}
	}
	if isIncomparable(a, b, 0) {
		w.mismatch(w.originOfEither(left, right), left.line)
		return value{}
	}
	if a.isNumber() {
		a = b
	}
	return value{typ: a, origin: w.originOfEither(left, right), line: left.line}
}

func (w *walker) checkComparison(left, right value) {
	if isIncomparable(left.typ, right.typ, 0) {
		w.mismatch(w.originOfEither(left, right), left.line)
	}
}

// originOfEither puts a parameter of the function that is being read last, as it tells the reader least.
func (w *walker) originOfEither(left, right value) *origin {
	if left.origin == w.declared {
		return right.origin.and(left.origin)
	}
	return left.origin.and(right.origin)
}

// prefixOperation gives the result of "-" or "!".
func (w *walker) prefixOperation(operand value) value {
	t := operand.typ.peeled()
	switch {
	case w.inForeignMacro:
	case t.isWrapped():
		w.mismatch(operand.origin, operand.line)
	case t.isNumeric() || t.isNamed("bool"):
		operand.typ = t
		return operand
	}
	return value{}
}

func isIncomparable(a, b *typ, nesting int) bool {
	a = a.peeled()
	b = b.peeled()
	switch {
	case a.family() == "" || b.family() == "" || nesting > maxNesting:
		return false
	case a.family() != b.family():
		return true
	case a.isNumeric():
		return !a.isNumber() && !b.isNumber() && a.item != b.item
	}
	return isIncomparable(a.arg(0), b.arg(0), nesting+1)
}

const (
	integerFamily = "integer"
	floatFamily   = "float"
)

// family is equal for those of the library's types that may be comparable. It is empty for any other type.
func (t *typ) family() string {
	switch {
	case !t.isPlain():
		return ""
	case t.kind == integerLiteral:
		return integerFamily
	case t.kind == floatLiteral:
		return floatFamily
	case t.kind == future:
		return "future"
	case t.kind != named || !t.isLibrary():
		return ""
	case integers.Has(t.item.Name):
		return integerFamily
	case floats.Has(t.item.Name):
		return floatFamily
	case t.isNamed("str", "String", "Path", "PathBuf"):
		return "text"
	case t.isList():
		return "list"
	case t.isNamed("bool", "char", "Option", "Result", "Duration"):
		return t.item.Name
	}
	return ""
}

func (t *typ) isNumeric() bool {
	family := t.family()
	return family == integerFamily || family == floatFamily
}

// isWrapped reports whether a value must first be unwrapped or awaited.
func (t *typ) isWrapped() bool { return t.isWrapper() || t.has(future) }
