package rust

import (
	"unicode"

	"gitgm/gates/internal/code/breaks/rust/internal/syntax"
	"gitgm/gates/internal/code/source"
)

// subject is the value that a pattern takes apart.
type subject struct {
	value
	// borrow is the reference through which the pattern has come, whose kind its bindings get. It may be nil.
	borrow *typ
}

// opened goes through the references around a subject, as a pattern with a structure does.
func (s subject) opened() subject {
	for s.typ.has(reference) {
		isMutable := s.typ.isMutable && (s.borrow == nil || s.borrow.isMutable)
		isUnsure := s.typ.isUnsure || s.borrow != nil && s.borrow.isUnsure
		s.borrow = &typ{isMutable: isMutable, isUnsure: isUnsure}
		s.typ = s.typ.arg(0)
	}
	if !s.typ.isPlain() {
		s.borrow = &typ{isUnsure: true}
	}
	return s
}

// part is the subject of an inner pattern.
func (s subject) part(t *typ, declared *origin) subject {
	s.typ = t
	if declared != nil {
		s.origin = declared
	}
	return s
}

func (s subject) bound() value {
	if s.borrow != nil {
		s.typ = &typ{kind: reference, args: []*typ{s.typ}, isMutable: s.borrow.isMutable, isUnsure: s.borrow.isUnsure}
	}
	return s.value
}

// patternReader reads patterns where a walker stands, and binds their variables there.
type patternReader struct{ *walker }

func (w *walker) patterns() patternReader { return patternReader{w} }

// patternAt reads a pattern that was passed earlier.
func (w *walker) patternAt(span syntax.Span, v value) {
	w.Revisit(span, func() { w.patterns().pattern(subject{value: v}) })
}

// pattern reads a pattern, and binds its variables.
func (w patternReader) pattern(s subject) *shape {
	w.Take("|")
	whole := &shape{}
	for {
		from := w.At
		line := w.Line()
		choice := w.singlePattern(s)
		choice.span = w.Since(from)
		choice.line = line
		whole.alternatives = append(whole.alternatives, choice.choices()...)
		if !w.Take("|") {
			return whole
		}
	}
}

func (w patternReader) singlePattern(s subject) *shape {
	w.Descend()
	defer w.Ascend()
	switch {
	case w.Is("&", "&&"):
		isDouble := w.Skip() == "&&"
		w.Take("mut")
		inner := subject{value: s.value}
		inner.typ = nil
		if s.typ.has(reference) && !s.typ.isUnsure && s.borrow == nil && !isDouble {
			inner.typ = s.typ.arg(0)
		}
		return w.singlePattern(inner)
	case w.Is("("):
		return w.tuplePattern(s)
	case w.Is("["):
		w.slicePattern(s.opened())
	case w.Take("_"):
	case w.Is("ref", "mut") || w.isBinding():
		return w.binding(s)
	case w.StartsPath():
		return w.pathPattern(s.opened())
	default:
		w.rangePattern()
	}
	return &shape{}
}

// isBinding reports whether the name at hand makes a variable. By Rust's conventions a constant or a variant starts with a capital.
func (w patternReader) isBinding() bool {
	const continuesPath syntax.WordList = ":: ( { ! .. ..= ..."
	return w.IsName() && !continuesPath.Has(w.Ahead(1).Text) && !w.namesConstant()
}

func (w patternReader) namesConstant() bool {
	if !unicode.IsUpper(rune(w.Text()[0])) {
		return false
	}
	return w.Is("Self") || w.inScope(w.setting.scope, w.Text(), values).is(syntax.Constant, syntax.Struct, syntax.Variant)
}

func (w patternReader) binding(s subject) *shape {
	if w.Take("ref") {
		s.borrow = &typ{isMutable: w.Take("mut")}
	} else if w.Take("mut") && s.borrow != nil {
		s.borrow = &typ{isUnsure: true}
	}
	w.locals.bind(w.Name(), s.bound())
	if w.Take("@") {
		return w.singlePattern(s)
	}
	return &shape{}
}

// rangePattern passes a literal, a range, or the rest of one.
func (w patternReader) rangePattern() {
	from := w.At
	for {
		kind := w.Token().Kind
		switch {
		case w.At > from && w.StartsPath():
			w.target(w.Path(), values)
		case kind == source.Number, kind == source.String, w.Is("-", ".", "..", "..=", "...", "true", "false"):
			w.Skip()
		case w.At == from:
			w.Fail()
			return
		default:
			return
		}
	}
}

// bindMentions makes a variable of each name that a macro in a pattern is given.
func (w patternReader) bindMentions(input syntax.Span) {
	for _, name := range w.File.Words(input) {
		w.locals.bind(name, value{})
	}
}
