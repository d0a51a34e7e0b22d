package rust

import (
	"gitgm/gates/internal/code/breaks/checker"
	"gitgm/gates/internal/code/breaks/rust/internal/syntax"
)

// fieldList checks the fields that a struct literal or a struct pattern names.
type fieldList struct {
	*review
	// owner has no item if it is unknown.
	owner callee
	from  *scope
	lines map[string]int
	// hasRest is set after "..".
	hasRest bool
}

func (w *walker) fieldListOf(path syntax.Path) *fieldList {
	list := &fieldList{review: w.review, from: w.setting.scope, lines: map[string]int{}}
	owner := w.target(path, types)
	if owner.is(syntax.Struct, syntax.Variant) && !owner.isLibrary() {
		list.owner = owner
	}
	return list
}

// field notes one field, and returns what is wanted of its value. The type is the struct's or the enum's, if that is known.
func (l *fieldList) field(name string, line int, attributes syntax.Attributes, of *typ) expectation {
	if l.owner.item == nil {
		return expectation{}
	}
	about := memberOrigin(l.owner.definition, name)
	if twin := l.lines[name]; twin > 0 && attributes.Condition == "" {
		l.addDoubled(about.symbol, line, checker.Place{Path: l.from.file.Path, Line: twin})
	}
	l.lines[name] = line
	if attributes.Condition != "" {
		l.lines[name] = 0
	}
	field := ownField(l.owner.definition, name, l.from)
	if field.state == missing || field.state == private {
		l.add(about.fault(checker.Unresolved, line))
	}
	if field.state != found {
		return expectation{}
	}
	return expectation{l.typeOf(fieldSetting(l.owner.definition, of), field.item.Type), about}
}

// fieldSetting gives the names in the fields of a struct or a variant their meaning, for a value of a type.
func fieldSetting(owner definition, of *typ) setting {
	self := constructed(owner)
	if of.has(named) && of.item == self.item {
		self = of
	}
	return setting{scope: owner.home}.withSelf(self).with(self.item, self.args)
}

// finish notes the fields that are left out.
func (l *fieldList) finish() {
	if l.owner.item == nil || l.hasRest {
		return
	}
	for _, field := range l.owner.item.MemberList() {
		_, isGiven := l.lines[field.Name]
		if !isGiven && isRequired(l.owner.item, field) {
			l.add(memberOrigin(l.owner.definition, field.Name).fault(checker.Incomplete, l.owner.line))
		}
	}
}

// literal reads the fields of a struct literal.
func (w *walker) literal(path syntax.Path) value {
	list := w.fieldListOf(path)
	w.List(func() {
		attributes := w.Attributes()
		defer w.under(attributes)()
		if w.Is("..") {
			list.hasRest = true
			w.expression()
			return
		}
		want := list.field(w.Text(), w.Line(), attributes, nil)
		if w.Ahead(1).Text == ":" {
			w.At += 2
		}
		w.checkArgument(want, w.expression())
	})
	list.finish()
	if list.owner.item == nil {
		return value{}
	}
	return value{typ: constructed(list.owner.definition)}
}
