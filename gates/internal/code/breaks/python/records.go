package python

import (
	"slices"
	"strings"

	"gitgm/gates/internal/code/breaks/python/syntax"
)

// parameter is a parameter of a function, or a field that a constructor takes.
type parameter struct {
	name       string
	kind       syntax.ParamKind
	isRequired bool
	// annotation is to be read in scope.
	annotation *syntax.Expr
	scope      *scope
}

// isField reports whether a statement in a class declares a field.
func isField(s *syntax.Stmt) bool {
	if s.Kind != syntax.Assign || s.Annotation == nil || !s.Targets[0].Is(syntax.Name) {
		return false
	}
	return !strings.Contains(s.Annotation.Form(), "ClassVar")
}

// isFieldCall reports whether a default is really a description of the field.
func isFieldCall(e *syntax.Expr) bool {
	return e.Is(syntax.Call) && strings.EqualFold(e.Word(), "field")
}

func givesDefault(e *syntax.Expr) bool {
	if !isFieldCall(e) {
		return e != nil && e.Text != "..."
	}
	hasPositional := len(e.Items) > 0 && !e.Items[0].Is(syntax.Keyword) && e.Items[0].Text != "..."
	return hasPositional || e.Argument("default") != nil || e.Argument("default_factory") != nil
}

// isRequiredField reports whether a field of a class has no default.
func isRequiredField(owner, field *syntax.Stmt) bool {
	isRequired := !givesDefault(field.Value) && !syntax.KeywordIn(owner.Bases, "total").IsFalse()
	annotation := field.Annotation
	if annotation.Is(syntax.String) {
		annotation = syntax.ParseExpr(annotation.Text, annotation.Line)
	}
	annotation.Inspect(func(e *syntax.Expr) {
		switch {
		case e.Word() == "Required":
			isRequired = true
		case e.Word() == "NotRequired", isFieldCall(e) && givesDefault(e):
			isRequired = false
		}
	})
	return isRequired
}

func (c *class) isDataclass() bool { return hasDecorator(c.stmt(), "dataclass") }

// hasMadeInit reports whether the class is a dataclass that gets an __init__ from its fields.
func (c *class) hasMadeInit() bool {
	return c.isDataclass() && !decoratorOf(c.stmt(), "dataclass").Argument("init").IsFalse()
}

// isRecord reports whether the class's fields are the parameters of its constructor.
func (c *class) isRecord() bool { return c.isDataclass() || c.is(model|namedTuple|typedDict) }

// fields lists what the constructor of a record takes, in order.
func (c *class) fields() []parameter { return c.allFields.get(c.project(), c.collectFields) }

func (c *class) collectFields() []parameter {
	var fields []parameter
	places := map[string]int{}
	for _, ancestor := range slices.Backward(c.declared()) {
		if !ancestor.isRecord() && !c.is(model) {
			continue
		}
		for _, field := range ancestor.ownFields() {
			i, isInherited := places[field.name]
			if !isInherited {
				places[field.name] = len(fields)
				fields = append(fields, field)
				continue
			}
			// A dataclass takes the default of a field that it declares again from its base.
			field.isRequired = field.isRequired && fields[i].isRequired
			fields[i] = field
		}
	}
	return fields
}

func (c *class) ownFields() []parameter {
	kind := syntax.Ordinary
	if c.is(model|typedDict) || decoratorOf(c.stmt(), "dataclass").Argument("kw_only") != nil {
		kind = syntax.KeywordOnly
	}
	var fields []parameter
	syntax.Walk(c.stmt().Body, func(s *syntax.Stmt) {
		if !isField(s) || s.Value.Argument("init").IsFalse() {
			return
		}
		field := parameter{s.Targets[0].Text, kind, isRequiredField(c.stmt(), s), s.Annotation, c.scope}
		switch {
		case s.Annotation.Word() == "KW_ONLY":
			kind = syntax.KeywordOnly
			return
		case s.Value.Argument("kw_only") != nil:
			field.kind = syntax.KeywordOnly
		}
		if c.is(model) {
			field = c.modelField(field)
		}
		fields = append(fields, field)
	})
	return fields
}

// modelField allows for pydantic, which converts values, and whose first version lets an optional field be left out.
func (c *class) modelField(field parameter) parameter {
	form := field.annotation.Form()
	mayBeNone := strings.Contains(form, "None") || strings.Contains(form, "Optional") || field.annotation.Word() == "Any"
	field.isRequired = field.isRequired && !mayBeNone && !strings.HasPrefix(field.name, "_")
	field.annotation = nil
	return field
}

// key is the value under a key of a TypedDict.
func (c *class) key(name string) value {
	for _, field := range c.fields() {
		if field.name == name {
			return field.scope.typeOf(field.annotation).via(name, field.scope.module)
		}
	}
	return value{}
}

// isModelMaker reports whether a method of the value is one by which pydantic makes an instance of its class.
func (v value) isModelMaker(method string) bool {
	isOfClass := v.kind == classValue || v.kind == instance
	return isOfClass && makesModel(method) && v.class.is(model) && !v.class.defines(method)
}

// allowsExtra reports whether a pydantic model keeps the fields that it does not declare.
func (c *class) allowsExtra() bool {
	return c.is(model) && c.says(func(e *syntax.Expr) bool { return e.Text == "allow" })
}

// rewritesInput reports whether a pydantic model takes other names than those of its fields.
func (c *class) rewritesInput() bool {
	return c.is(model) && c.says(func(e *syntax.Expr) bool {
		isAlias := e.Is(syntax.Keyword) && strings.Contains(e.Text, "alias") || e.Text == "alias_generator"
		runsFirst := e.Word() == "model_validator" && e.Argument("mode") != nil && e.Argument("mode").Text != "after"
		return isAlias || runsFirst || e.Text == "root_validator" || e.Text == "allow"
	})
}

// says reports whether the class statement holds an expression of some kind.
func (c *class) says(matches func(*syntax.Expr) bool) bool {
	isFound := false
	syntax.Inspect([]*syntax.Stmt{c.stmt()}, func(e *syntax.Expr) { isFound = isFound || matches(e) })
	return isFound
}

// hasKnownFields reports whether fields tells all that a record takes.
func (c *class) hasKnownFields() bool {
	return c.isKnownRecord.get(c.project(), func() bool {
		return !c.is(constructed) && len(c.fields()) <= maxParams && !slices.ContainsFunc(c.declared(), (*class).rewritesInput)
	})
}
