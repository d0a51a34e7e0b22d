package rust

import (
	"strings"

	"gitgm/gates/internal/code/breaks/rust/internal/syntax"
	"gitgm/gates/internal/code/source"
)

// macroReader reads the input of a macro where a walker stands.
type macroReader struct{ *walker }

func (w *walker) macroInput() macroReader { return macroReader{w} }

func takesFormat(macro string) bool { return formatMacros.Has(macro) || reportMacros.Has(macro) }

func takesExpressions(macro string) bool { return takesFormat(macro) || expressionMacros.Has(macro) }

// macroCall reads a macro's input from the "!" on. What does not read as expressions is judged loosely.
func (w macroReader) macroCall(path syntax.Path) value {
	w.Skip()
	if !w.IsGroup() {
		w.Fail()
		return value{}
	}
	name := path.Last()
	macro := w.resolve(w.setting.scope, path, macros)
	isKnown := takesExpressions(name) && !macro.is(syntax.Macro)
	input := w.Inside()
	var args []value
	switch {
	case literalMacros.Has(name) || quotingMacros.Has(name):
		w.Skip()
	case !isKnown && w.Is("{") && !w.File.IsKeyed(input):
		w.checkLoosely(w.setting, w.locals, input)
		w.Skip()
	default:
		args = w.macroArguments(name, isKnown)
	}
	if !isKnown && !w.File.IsKeyed(input) {
		w.forgetTypes(input)
	}
	switch {
	case isKnown && name == "format":
		return value{typ: libraryType("String")}
	case isKnown && name == "vec":
		return listOf("Vec", args)
	}
	return value{}
}

func (w macroReader) macroArguments(macro string, isKnown bool) (args []value) {
	defer w.locals.keep(w.locals.count())
	outer := *w.walker
	input := w.Inside()
	hadFailed := w.Failed
	faults := len(w.faults)
	w.Failed = false
	w.inCondition = false
	w.inForeignMacro = w.inForeignMacro || !isKnown
	if !isKnown {
		w.inKeyedValue = false
		w.result = expectation{} // it may put its input in a closure
	}
	w.Group(func() {
		switch {
		case macro == "matches":
			w.matchesInput()
		case !isKnown && w.File.IsKeyed(input):
			w.keyedEntries()
		default:
			args = w.formatInput(macro)
		}
	})
	if w.Failed {
		args = nil
		w.faults = w.faults[:faults]
		w.checkLoosely(w.setting, w.locals, input)
	}
	w.result = outer.result
	w.inCondition = outer.inCondition
	w.inForeignMacro = outer.inForeignMacro
	w.inKeyedValue = outer.inKeyedValue
	w.Failed = hadFailed
	return args
}

func (w macroReader) matchesInput() {
	matched := w.settle(w.expression())
	w.Expect(",")
	w.patterns().pattern(subject{value: matched})
	if w.Take("if") {
		w.expression()
	}
	w.Take(",")
}

// formatPositions says how many arguments stand before the format, where there are any.
var formatPositions = map[string]int{
	"assert": 1, "debug_assert": 1, "ensure": 1, "write": 1, "writeln": 1, "cwrite": 1, "cwriteln": 1,
	"assert_eq": 2, "assert_ne": 2, "debug_assert_eq": 2, "debug_assert_ne": 2,
}

// formatInput reads expressions, each of which may be named, as in format! or in the fields of a log.
func (w macroReader) formatInput(macro string) []value {
	format := formatCall{named: map[string]value{}}
	var args []value
	for !w.Done() {
		name := ""
		if w.IsName() && w.Ahead(1).Text == "=" {
			name = w.Skip()
			w.Skip()
		}
		if w.Is("?", "%", "@") { // the marks of tracing and insta
			w.Skip()
		}
		isPastFormat := format.text != ""
		isFormat := !isPastFormat && name == "" && takesFormat(macro) && len(args) >= formatPositions[macro] && w.Token().Kind == source.String
		if isFormat && (w.Ahead(1).Text == "," || w.Ahead(1).Text == "") {
			format.text = w.Text()
			format.line = w.Line()
		}
		arg := w.settle(w.expression())
		args = append(args, arg)
		if name != "" {
			format.named[name] = arg
		} else if isPastFormat {
			format.positional = append(format.positional, arg)
		}
		if !w.Take(";") && !w.Take("=>") && !w.Done() {
			w.Expect(",")
		}
	}
	w.checkAssertion(macro, args)
	isWrite := macro == "write" || macro == "writeln"
	if isWrite && len(args) > 0 && args[0].typ.peeled().isNamed("String", "Vec", "File", "BufWriter") {
		w.requireTrait([]string{"Write"}, args[0].line)
	}
	w.checkFormat(format)
	return args
}

// checkAssertion finds an assertion on what is no bool, or on values that cannot be compared.
func (w macroReader) checkAssertion(macro string, args []value) {
	switch {
	case macro == "assert" && len(args) > 0 && !args[0].typ.has(reference) && !args[0].typ.isOwn():
		w.expect(expectation{typ: libraryType("bool")}, args[0])
	case strings.Contains(macro, "assert_") && formatMacros.Has(macro) && len(args) > 1:
		w.derives().requireEquality(args[0], args[1])
		w.derives().requireDerived(innermost(args[0].typ), "Debug", args[0].line)
		left := args[0].typ.peeled()
		right := args[1].typ.peeled()
		// The project's own type may be comparable with anything.
		isLibrarys := left.isPlain() && right.isPlain() && !left.isOwn() && !right.isOwn()
		isWrappedWrongly := (left.isWrapped() || right.isWrapped()) && isLibrarys && !hasSameHead(left, right)
		if isWrappedWrongly || isIncomparable(left, right, 0) {
			w.mismatch(w.originOfEither(args[0], args[1]), args[0].line)
		}
	}
}

// forgetTypes makes the type of a variable unknown if it is all that a macro is given, as the macro may bind it anew.
func (w macroReader) forgetTypes(input syntax.Span) {
	for c := w.File.Cursor(input); !c.Done(); {
		name := c.Skip()
		_, isLocal := w.locals.find(name)
		if isLocal && (c.Done() || c.Is(",", "=")) {
			w.locals.bind(name, value{})
		}
	}
}
