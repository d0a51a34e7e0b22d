package rust

import (
	"strings"

	"gitgm/gates/internal/code/source"
)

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
		if w.inForeignMacro && w.File.IsKeyed(w.Inside()) {
			return w.macroInput().keyedObject()
		}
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
	var entries []value
	w.nested(func() {
		w.List(func() {
			entries = append(entries, w.settle(w.expression()))
			if w.Take(";") {
				w.expect(expectation{typ: libraryType("usize")}, w.expression())
			}
		})
	})
	return listOf("slice", entries)
}

// listOf has the type of its first entry if that is the project's own, which is never coerced to another.
func listOf(list string, entries []value) value {
	if len(entries) == 0 || !entries[0].typ.has(named) || entries[0].typ.isLibrary() {
		return value{typ: libraryType(list)}
	}
	return value{typ: libraryType(list, entries[0].typ), origin: entries[0].origin}
}
