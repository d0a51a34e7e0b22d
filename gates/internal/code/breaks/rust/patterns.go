package rust

import (
	"strconv"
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
	if s.typ == nil {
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

// patternAt reads a pattern that was passed earlier.
func (w *walker) patternAt(span syntax.Span, v value) {
	w.Revisit(span, func() { w.pattern(subject{value: v}) })
}

// pattern reads a pattern, and binds its variables.
func (w *walker) pattern(s subject) *shape {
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

func (w *walker) singlePattern(s subject) *shape {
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
		w.List(func() { w.pattern(subject{}) })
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
func (w *walker) isBinding() bool {
	const continuesPath syntax.WordList = ":: ( { ! .. ..= ..."
	return w.IsName() && !continuesPath.Has(w.Ahead(1).Text) && !w.namesConstant()
}

func (w *walker) namesConstant() bool {
	if !unicode.IsUpper(rune(w.Text()[0])) {
		return false
	}
	return w.Is("Self") || w.inScope(w.setting.scope, w.Text(), values).is(syntax.Constant, syntax.Struct, syntax.Variant)
}

func (w *walker) binding(s subject) *shape {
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
func (w *walker) rangePattern() {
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

func (w *walker) tuplePattern(s subject) *shape {
	scan := *w.Cursor
	count, hasRest := countEntries(&scan)
	if count == 1 && !hasRest && w.File.Tokens[w.Inside().To-1].Text != "," {
		inner := &shape{}
		w.Group(func() { inner = w.pattern(s) })
		return inner
	}
	s = s.opened()
	if s.typ.isPlain() && (s.typ.kind != tuple || !hasRest && count != len(s.typ.args)) {
		w.mismatch(s.origin, w.Line())
	}
	if !s.typ.has(tuple) {
		s = subject{}
	}
	return &shape{isTuple: true, parts: w.positionalPatterns(func(i int) subject { return s.part(s.typ.arg(i), nil) })}
}

// countEntries counts the patterns in the group at hand, apart from "..".
func countEntries(c *syntax.Cursor) (count int, hasRest bool) {
	c.List(func() {
		if c.Is("..") && (c.Ahead(1).Text == "," || c.Ahead(1).Text == "") {
			hasRest = true
		} else {
			count++
		}
		c.SkipTo(",")
	})
	return count, hasRest
}

// positionalPatterns reads those in the group at hand. The position of one after ".." is not known.
func (w *walker) positionalPatterns(subjectAt func(i int) subject) map[string]*shape {
	parts := map[string]*shape{}
	isPastRest := false
	w.List(func() {
		isPastRest = isPastRest || w.Is("..")
		if isPastRest {
			w.pattern(subject{})
			return
		}
		position := len(parts)
		parts[strconv.Itoa(position)] = w.pattern(subjectAt(position))
	})
	return parts
}

func (w *walker) pathPattern(s subject) *shape {
	path := w.Path()
	switch {
	case w.Take("!"):
		w.bindMentions(w.Inside())
		w.Skip()
		return &shape{}
	case w.Is("{"):
		return w.structPattern(path, s)
	}
	target := w.target(path, values)
	if w.Is("..", "..=", "...") {
		w.rangePattern()
	}
	if !target.is(syntax.Struct, syntax.Variant) || !target.isCallable() {
		if w.Is("(") {
			w.List(func() { w.pattern(subject{}) })
		}
		return &shape{}
	}
	w.checkSubject(target, s)
	declared := originOf(target.definition, ownerName(target.owner))
	fields := target.item.MemberList()
	result := &shape{constructor: target.definition}
	if !w.Is("(") {
		if target.item.Shape != syntax.Unit {
			w.mismatch(declared, path.Line)
		}
		return result
	}
	scan := *w.Cursor
	count, hasRest := countEntries(&scan)
	if count > len(fields) || count < len(fields) && !hasRest || target.item.Shape == syntax.Unit {
		w.mismatch(declared, path.Line)
	}
	within := fieldSetting(target.definition, s.typ)
	result.parts = w.positionalPatterns(func(i int) subject {
		if i >= len(fields) {
			return subject{}
		}
		return s.part(w.typeOf(within, fields[i].Type), declared)
	})
	return result
}

// checkSubject notes a pattern that is for another type than its subject.
func (w *walker) checkSubject(target callee, s subject) {
	if target.item != nil && s.typ.isPlain() && !hasSameHead(constructed(target.definition), s.typ) {
		w.mismatch(s.origin, target.line)
	}
}

func (w *walker) structPattern(path syntax.Path, s subject) *shape {
	list := w.fieldListOf(path)
	w.checkSubject(list.owner, s)
	result := &shape{constructor: list.owner.definition, parts: map[string]*shape{}}
	w.List(func() {
		attributes := w.Attributes()
		if w.Take("..") {
			list.hasRest = true
			return
		}
		nameAt := 0
		for w.Ahead(nameAt).Text == "ref" || w.Ahead(nameAt).Text == "mut" {
			nameAt++
		}
		name := w.Ahead(nameAt).Text
		field := list.field(name, w.Line(), attributes, s.typ)
		if w.Ahead(1).Text == ":" {
			w.At += 2
		}
		result.parts[name] = w.pattern(s.part(field.typ, field.origin))
	})
	list.finish()
	return result
}
