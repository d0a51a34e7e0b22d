package python

import (
	"strings"

	"gitgm/gates/internal/code/breaks/python/syntax"
)

// typeOf is the value that an annotation describes.
func (s *scope) typeOf(e *syntax.Expr) value {
	switch {
	case e.IsNone():
		return value{kind: none}
	case e.Is(syntax.String):
		return s.typeOf(syntax.ParseExpr(e.Text, e.Line))
	case e.Is(syntax.Operation) && e.Text == "|":
		return unionOf(s.typesOf(e.Items)...)
	case e.Is(syntax.Subscript) && len(e.Items) > 0:
		return s.genericType(e)
	case e.Is(syntax.Name), e.Is(syntax.Attribute):
		return s.valueOf(e).instance()
	}
	return value{}
}

func (s *scope) typesOf(items []*syntax.Expr) []value {
	types := make([]value, len(items))
	for i, item := range items {
		types[i] = s.typeOf(item)
	}
	return types
}

// instance is a value of the type that v is.
func (v value) instance() value {
	switch {
	case v.kind == classValue:
		return value{kind: instance, class: v.class, trail: v.trail}
	case v.kind == alias:
		return v.parts[0].after(v)
	case v.kind == library && v.name == "builtins."+v.libraryWord() && isPlainType(v.libraryWord()):
		return value{kind: plain, name: v.libraryWord()}
	}
	return value{}
}

func (s *scope) genericType(e *syntax.Expr) value {
	head := s.valueOf(e.X)
	word := head.libraryWord()
	builtin := ""
	if isPlainType(strings.ToLower(word)) {
		builtin = strings.ToLower(word)
	}
	isRepeated := len(e.Items) == 2 && e.Items[1].Text == "..."
	switch {
	case head.kind != library:
		return head.instance()
	case word == "Optional":
		return unionOf(s.typeOf(e.Items[0]), value{kind: none})
	case word == "Union":
		return unionOf(s.typesOf(e.Items)...)
	case word == "Literal":
		return literalType(e.Items)
	case word == "type", word == "Type":
		return classType(s.typeOf(e.Items[0]))
	case isQualifier(word):
		return s.typeOf(e.Items[0])
	case isCollection(word), builtin == "tuple" && isRepeated:
		return value{kind: collection, name: builtin, parts: s.typesOf(e.Items[:1])}
	case isMapping(word) && len(e.Items) == 2:
		return value{kind: mapping, name: builtin, parts: s.typesOf(e.Items)}
	case builtin == "tuple" && !hasStar(e.Items):
		return value{kind: tuple, parts: s.typesOf(e.Items)}
	}
	return value{}
}

// classType is the class of an instance, or any subclass of it.
func classType(v value) value {
	if v.kind != instance {
		return value{}
	}
	return value{kind: classValue, class: v.class, trail: v.trail}
}

func literalType(items []*syntax.Expr) value {
	options := make([]value, len(items))
	for i, item := range items {
		if item.Is(syntax.String) {
			options[i] = value{kind: literal, name: item.Text}
		}
	}
	return unionOf(options...)
}
