package rust

import (
	"gitgm/gates/internal/code/breaks/checker"
	"gitgm/gates/internal/code/breaks/rust/internal/syntax"
)

// checkLoosely judges the calls in tokens that need not be code: the rules of a macro, or the input of an unknown one.
// It knows no types there, so it looks only at the paths that are called, and at their counts of arguments.
func (r *review) checkLoosely(s setting, around locals, span syntax.Span) {
	w := &walker{review: r, Cursor: s.scope.file.Cursor(span), setting: s, locals: around, inForeignMacro: true}
	w.macroInput().looseTokens()
}

func (w macroReader) looseTokens() {
	// A name after one of these is a macro's variable, a member, a declaration or an attribute.
	const continuing syntax.WordList = "$ . :: # fn struct"
	before := ""
	for !w.Done() {
		switch {
		case continuing.Has(before) && !w.Is("("):
			before = w.Skip()
		case w.IsGroup():
			w.Group(w.looseTokens)
			before = ""
		case w.StartsPath() && !w.Is("<", "::"):
			w.loosePath()
			before = ""
		default:
			before = w.Skip()
		}
	}
}

func (w macroReader) loosePath() {
	path := syntax.Path{Line: w.Line(), Segments: []syntax.Segment{{Name: w.Skip()}}}
	for w.Is("::") && w.IsNameAhead(1) {
		w.Skip()
		path.Segments = append(path.Segments, syntax.Segment{Name: w.Skip()})
	}
	if w.Is("!") && (quotingMacros.Has(path.Last()) || literalMacros.Has(path.Last())) {
		w.Skip()
		w.Skip()
	}
	_, isLocal := w.locals.find(path.Last())
	if !w.Is("(") || isLocal && path.IsBare() {
		return
	}
	// The macro may be called where other names are in scope.
	first := w.follow(w.setting.scope, path, values)
	if first.stop == 0 && first.state != found {
		return
	}
	target := w.target(path, values)
	count, isCounted := countLoosely(*w.Cursor)
	if !isCounted || !target.is(syntax.Function) || !target.isCallable() {
		return
	}
	if sig := target.signature(); count != len(sig.params) && sig.origin != nil {
		w.add(sig.origin.fault(checker.Mismatch, path.Line))
	}
}

// countLoosely counts the arguments at hand, unless a comma may be part of one, or the macro repeats some.
func countLoosely(c syntax.Cursor) (count int, isCounted bool) {
	isCounted = true
	c.List(func() {
		count++
		for !c.Done() && !c.Is(",") {
			isRepeated := c.Is("$") && c.Ahead(1).Text == "("
			isCounted = isCounted && !isRepeated && !c.Is("<", "|", "#", "..")
			c.Skip()
		}
	})
	return count, isCounted
}
