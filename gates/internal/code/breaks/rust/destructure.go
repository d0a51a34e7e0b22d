package rust

import (
	"strconv"

	"gitgm/gates/internal/code/breaks/rust/internal/syntax"
)

func (w patternReader) tuplePattern(s subject) *shape {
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

func (w patternReader) slicePattern(s subject) {
	w.List(func() {
		scan := *w.Cursor
		scan.SkipTo(",", "@")
		// The name in "rest @ .." takes a slice.
		if s.typ.isNamed("slice") && !scan.Is("@") {
			w.pattern(s.part(s.typ.arg(0), nil))
		} else {
			w.pattern(subject{})
		}
	})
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
func (w patternReader) positionalPatterns(subjectAt func(i int) subject) map[string]*shape {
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

func (w patternReader) pathPattern(s subject) *shape {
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
func (w patternReader) checkSubject(target callee, s subject) {
	if target.item != nil && s.typ.isPlain() && !hasSameHead(constructed(target.definition), s.typ) {
		w.mismatch(s.origin, target.line)
	}
}

func (w patternReader) structPattern(path syntax.Path, s subject) *shape {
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
