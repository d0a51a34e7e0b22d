package rust

import "gitgm/gates/internal/code/breaks/rust/internal/syntax"

// walker reads the body of one function or constant.
type walker struct {
	*review
	*syntax.Cursor
	setting setting
	locals  locals
	// declared is the origin of the parameters.
	declared *origin
	// result is what "return" and "?" must give. It is empty in a closure.
	result expectation
	// inCondition is set where "{" starts a block, and no struct literal.
	inCondition bool
	// inForeignMacro is set among the arguments of an unknown macro, where a bare name may mean anything.
	inForeignMacro bool
	// inKeyedValue is set where such a macro most likely takes an expression.
	inKeyedValue bool
}

// checkBody reads a body. If some of it cannot be read, none of its faults count.
func (r *review) checkBody(s setting, owner, item *syntax.Item) {
	file := s.scope.file
	before := len(r.faults)
	declared := originOf(definition{item: item, home: s.scope}, ownerName(owner))
	w := &walker{review: r, setting: s, declared: declared, locals: locals{byName: map[string][]value{}}}
	if item.Receiver != syntax.NoReceiver {
		w.locals.bind("self", value{typ: receiverType(item, s.generics["Self"])})
	}
	for _, param := range item.Params {
		w.Cursor = file.Cursor(param.Pattern)
		w.patterns().pattern(subject{value: value{typ: r.typeOf(s, param.Type), origin: declared}})
	}
	w.Cursor = file.Cursor(item.Body)
	if item.Kind == syntax.Constant {
		r.checkDoubledEntries(file, item)
		r.expect(expectation{r.typeOf(s, item.Type), declared}, w.expression())
	} else {
		if !item.IsRewritten {
			w.result = expectation{r.declaredResult(s, item), declared}
		}
		r.expect(w.result, w.statements())
	}
	if w.Failed || !w.Done() {
		r.faults = r.faults[:before]
	}
}

func receiverType(method *syntax.Item, self *typ) *typ {
	switch method.Receiver {
	case syntax.ByValue:
		return self
	case syntax.ByReference, syntax.ByMutableReference:
		return referenceTo(self, method.Receiver == syntax.ByMutableReference)
	}
	return nil
}

// block reads the block at hand.
func (w *walker) block() value {
	if !w.Is("{") {
		w.Fail()
	}
	var result value
	w.nested(func() { w.Group(func() { result = w.statements() }) })
	return result
}

// nested has something read that stands in brackets of its own.
func (w *walker) nested(read func()) {
	inCondition := w.inCondition
	w.inCondition = false
	read()
	w.inCondition = inCondition
}

// statements reads the rest of a block, and returns the value of its tail.
func (w *walker) statements() value {
	outer := w.setting.scope
	defer func() { w.setting.scope = outer }()
	defer w.locals.keep(w.locals.count())
	items := w.LocalItems(func(macro string) bool { return !takesExpressions(macro) && !literalMacros.Has(macro) })
	if items != nil {
		w.setting.scope = outer.with(items)
		w.checkLocalItems()
	}
	var tail value
	for !w.Done() {
		tail = w.statement()
	}
	return tail
}

func (w *walker) checkLocalItems() {
	// A function in a function has a cursor of its own, so this bounds how deep they nest.
	if w.nesting < maxDepth {
		w.nesting++
		w.checkScope(w.setting.scope)
		w.nesting--
	}
}

// statement returns a value only for the tail of its block.
func (w *walker) statement() value {
	attributes := w.Attributes()
	defer w.under(attributes)()
	isConditional := attributes.Condition != ""
	if w.Done() || w.Take(";") || w.SkipItem() {
		return value{}
	}
	if w.Take("let") {
		w.let(isConditional)
		return value{}
	}
	v, endsInBlock := w.leadingExpression()
	switch {
	case isConditional:
		w.Take(";")
	case w.Done():
		return v
	case w.Take(";"):
		// A future that is dropped never runs, and a Result's error is lost, which is common in an example.
		dropped := w.settle(v)
		if dropped.typ.has(future) || dropped.typ.isNamed("Result") && !w.isExample {
			w.mismatch(dropped.origin, dropped.line)
		}
	case endsInBlock:
		w.expect(expectation{typ: unit}, v)
	default:
		w.Fail()
	}
	return value{}
}

// leadingExpression reads the expression of a statement or a match arm, where a block ends it.
func (w *walker) leadingExpression() (v value, endsInBlock bool) {
	startsBlock := w.Is("{", "if", "match", "loop", "while", "for", "unsafe") || w.IsLifetime() || w.IsBracedMacro()
	if !startsBlock {
		return w.expression(), false
	}
	v = w.primary()
	if !w.Is(".", "?") {
		return v, true
	}
	return w.operators(w.postfix(v)), false
}

// let reads a "let" statement after its keyword.
func (w *walker) let(isConditional bool) {
	pattern := w.skipPattern(":", "=", ";")
	var want expectation
	if w.Take(":") {
		want.typ = w.writtenType()
	}
	var v value
	isTyped := pattern.To != w.At
	if w.Take("=") {
		v = w.expression()
	}
	if isTyped {
		w.expect(want, v)
		v = value{typ: want.typ}
	}
	v = w.settle(v)
	if w.Take("else") {
		w.block()
	}
	w.Expect(";")
	if isConditional {
		v = value{}
	}
	w.patternAt(pattern, v)
}

// writtenType reads and checks a type.
func (w *walker) writtenType() *typ {
	written := w.Type()
	w.checkTypes(w.setting, written)
	return w.typeOf(w.setting, written)
}
