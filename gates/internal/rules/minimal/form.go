package minimal

import (
	"slices"
	"strings"

	"gitgm/gates/internal/code/source"
)

// A form is code in one spelling for all languages, so that one shape matches the many
// ways to write it. Blocks have braces, statements end in ";", declarations are plain
// assignments, and every loop over a collection reads "for index , value in collection".
type form []word

type word struct {
	text    string // in the common spelling
	written string
	spaced  bool
	kind    source.TokenKind
}

var commonSpellings = map[string]string{
	":=": "=", "===": "==", "!==": "!=", "True": "true", "False": "false", "None": "null", "nil": "null", "undefined": "null",
	"and": "&&", "or": "||", "not": "!",
}

// marks makes a form of fixed words.
func marks(text string) form {
	var f form
	for text := range strings.FieldsSeq(text) {
		f = append(f, word{text: text, written: text, spaced: true, kind: source.Operator})
	}
	return f
}

func (f form) String() string {
	var out strings.Builder
	for i, w := range f {
		if i > 0 && w.spaced {
			out.WriteByte(' ')
		}
		out.WriteString(w.written)
	}
	return out.String()
}

func (f form) equal(other form) bool {
	return slices.EqualFunc(f, other, func(a, b word) bool { return a.text == b.text })
}

func (f form) has(texts ...string) bool {
	return slices.ContainsFunc(f, func(w word) bool { return slices.Contains(texts, w.text) })
}

// replace puts one word in the place of each run equal to old.
func (f form) replace(old form, with word) form {
	var out form
	for i := 0; i < len(f); i++ {
		isMember := i > 0 && f[i-1].text == "."
		if isMember || i+len(old) > len(f) || !f[i:i+len(old)].equal(old) {
			out = append(out, f[i])
			continue
		}
		with.spaced = f[i].spaced
		out = append(out, with)
		i += len(old) - 1
	}
	return out
}

// wordsOf spells a run of tokens, without what only TypeScript's checker reads.
func wordsOf(file *source.File, r source.Range) form {
	f := make(form, 0, max(0, r.To-r.From))
	for i := r.From; i < min(r.To, len(file.Tokens)); i++ {
		t := file.Tokens[i]
		w := word{text: t.Text, written: t.Text, kind: t.Kind}
		if i > 0 {
			before := file.Tokens[i-1]
			if before.Line == t.Line {
				w.spaced = before.Column+int32(len(before.Text)) < t.Column
			} else {
				w.spaced = !strings.Contains("([", before.Text) && !strings.Contains(".)]", t.Text)
			}
			followsValue := before.Text == "]" || before.Kind == source.Identifier
			if t.Text == "!" && !w.spaced && followsValue {
				continue
			}
		}
		if common, ok := commonSpellings[t.Text]; ok {
			w.text = common
		} else if t.Kind == source.String && t.Text[0] == '\'' {
			w.text = `"` + source.Unquote(t.Text) + `"`
		}
		f = append(f, w)
	}
	return f
}

func formOf(file *source.File, statements []source.Statement) form {
	var f form
	for _, s := range statements {
		f = append(f, statementForm(file, s)...)
	}
	return f
}

func braced(head, body form) form { return slices.Concat(head, marks("{"), body, marks("}")) }

func statementForm(file *source.File, s source.Statement) form {
	head := wordsOf(file, s.Head)
	switch s.Kind {
	case source.Simple:
		if loop := forEachForm(file, s, head); loop != nil {
			return loop
		}
		return simpleForm(dialects[file.Language], head)
	case source.If:
		f := braced(append(marks("if"), head...), formOf(file, s.Body))
		if s.Else == nil {
			return f
		}
		if len(s.Body) > 0 && file.Tokens[s.Body[len(s.Body)-1].From].Text == "return" {
			return append(f, formOf(file, s.Else)...)
		}
		return braced(append(f, marks("else")...), formOf(file, s.Else))
	case source.Loop:
		keyword := wordsOf(file, source.Range{From: s.From, To: max(s.From+1, s.Head.From)})
		if keyword.has("async", "await", "do") || s.Else != nil {
			break
		}
		return loopForm(dialects[file.Language], keyword[0].text, head, formOf(file, s.Body))
	}
	return braced(append(marks("block"), head...), formOf(file, s.Body))
}

func simpleForm(d *dialect, f form) form {
	for _, rewrite := range d.rewrites {
		if bound := rewrite.from.match(f); bound != nil {
			f = bound.fill(rewrite.to)
		}
	}
	return append(slices.Clip(f), marks(";")...)
}

var forEach = shapesOf("$S.forEach([[$v => | ($v) => | function ($v)]] $E)")

func loopForm(d *dialect, keyword string, head, body form) form {
	loops := d.loops
	in := "in"
	if d.keyLoops != nil && d.keyLoops.match(head) != nil {
		loops = d.keyLoops
		in = "keysof"
	}
	bound := loops.match(head)
	from := bound["$from"]
	startsFurtherIn := from != nil && !from.has("0", "1")
	if bound == nil || keyword == "while" || startsFurtherIn {
		return braced(append(marks("while"), head...), body)
	}
	collection := slices.Concat(bound["$S"], bound["$ES"])
	index := marks("_")
	value := slices.Concat(bound["$v"], bound["$EV"])
	if bound["$i"] != nil {
		index = bound["$i"]
	}
	if value == nil {
		value = form{{text: item, written: "item"}}
		body = body.replace(slices.Concat(collection, marks("["), index, marks("]")), value[0])
	} else if len(value) > 1 { // a pattern that takes the value apart
		value = form{{text: value.String(), written: value.String()}}
	}
	if bound["$from"].has("1") {
		in = "inrest" // all but the first
	}
	return braced(slices.Concat(marks("for"), index, marks(","), value, marks(in), collection), inlineTemporary(body))
}

// inlineTemporary drops a loop's first statement if it only names the item, or a value that is used once.
func inlineTemporary(body form) form {
	end := slices.IndexFunc(body, func(w word) bool { return w.text == ";" })
	if end < 3 || body[1].text != "=" || body[0].kind != source.Identifier {
		return body
	}
	name := body[:1]
	value := body[2:end]
	rest := body[end+1:]
	if len(value) == 1 && value[0].text == item {
		return rest.replace(name, value[0])
	}
	use := slices.IndexFunc(rest, func(w word) bool { return w.text == name[0].text })
	isOnlyArgument := use >= 1 && rest[use-1].text == "(" && rest[use+1].text == ")"
	if !isOnlyArgument || rest[use+1:].has(name[0].text) || rest[:use].has("{") {
		return body
	}
	value = slices.Clone(value)
	value[0].spaced = false
	return slices.Concat(rest[:use], value, rest[use+1:])
}

// item stands for list[i] in a loop that has no name for it.
const item = "(item)"

// forEachForm reads "list.forEach(x => ...)" as the loop that it is.
func forEachForm(file *source.File, s source.Statement, head form) form {
	bound := forEach.match(head)
	if bound == nil || head.has("return") {
		return nil
	}
	body := simpleForm(dialects[file.Language], bound["$E"])
	if len(s.Closures) == 1 && bound["$E"][0].text == "{" {
		body = formOf(file, s.Closures[0].Body)
	}
	return braced(bound.fill("for _ , $v in $S"), body)
}
