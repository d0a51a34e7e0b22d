package python

import (
	"slices"

	"gitgm/gates/internal/code/breaks/checker"
	"gitgm/gates/internal/code/breaks/python/syntax"
)

// functionValue is what a def binds. An unknown decorator may make anything of it.
func (s *scope) functionValue() value {
	for _, decorator := range s.owner.Decorators {
		if !keepsSignature(s.parent.valueOf(decorator.Head()).libraryWord()) {
			return value{}
		}
	}
	if hasDecorator(s.owner, "property") || hasDecorator(s.owner, "cached_property") || hasDecorator(s.owner, "computed_field") {
		return value{kind: property, function: s}
	}
	return value{kind: function, function: s}
}

// symbol names a function, with its class.
func (s *scope) symbol() string {
	if s.parent.isClass() {
		return checker.Symbol(s.parent.owner.Text, s.owner.Text)
	}
	return s.owner.Text
}

// class is the class of a method, or nil.
func (s *scope) class() *class {
	if !s.isFunction() || !s.parent.isClass() {
		return nil
	}
	return s.module.project.classOf(s.parent.owner, s.parent.parent)
}

// takesClass reports whether a method's first parameter is the class, and not an instance.
func takesClass(def *syntax.Stmt) bool {
	return hasDecorator(def, "classmethod") || def.Text == "__new__" || def.Text == "__init_subclass__" || def.Text == "__class_getitem__"
}

// receiver is the first parameter of a method.
func (s *scope) receiver() value {
	v := s.class().value()
	v.isExact = false
	switch {
	case hasDecorator(s.owner, "staticmethod"):
		return value{}
	case takesClass(s.owner):
		return v
	case s.owner.Params[0].Name == "cls":
		// A metaclass or a decorator hands it a class.
		return value{}
	}
	return v.instance()
}

// resultOf is what a call gives.
func (s *scope) resultOf(call *syntax.Expr) value {
	if call.X.Is(syntax.Attribute) {
		owner := s.valueOf(call.X.X).notNone()
		if owner.kind == mapping || owner.kind == collection {
			return owner.methodResult(call)
		}
		if owner.isModelMaker(call.X.Text) {
			return value{kind: instance, class: owner.class, trail: owner.trail}
		}
	}
	callee := s.valueOf(call.X).notNone()
	switch {
	case callee.kind == function:
		return callee.called()
	case callee.kind == classValue && callee.class.constructsItself():
		made := callee.instance()
		made.isExact = callee.isExact
		return made
	case callee.name == "builtins.super" && len(call.Items) == 0 && s.class() != nil:
		return value{kind: super, class: s.class(), isBound: !takesClass(s.owner)}
	case callee.name == "typing.cast" && len(call.Items) == 2:
		return s.typeOf(call.Items[0])
	case callee.kind == library:
		return s.builtinResult(callee.name, call)
	}
	return value{}
}

func (v value) called() value {
	def := v.function.owner
	switch {
	case hasDecorator(def, "contextmanager"), hasDecorator(def, "asynccontextmanager"):
		return value{kind: manager, parts: []value{v.function.yielded()}, trail: v.trail}
	case def.Async && !def.Yields && !isStub(def):
		v.kind = coroutine
		return v
	case def.Async && !def.Yields:
		return v.calledStub()
	}
	return v.returned()
}

// calledStub is the result of an async def with no body. One that is declared to give an iterator is meant as a generator.
func (v value) calledStub() value {
	if word := v.function.owner.Annotation.Word(); word == "AsyncIterator" || word == "AsyncGenerator" {
		return v.returned()
	}
	v.kind = coroutine
	return v
}

func (v value) awaited() value {
	if v.kind != coroutine {
		return value{}
	}
	return v.returned()
}

// returned is the result of the function in v, once it has run.
func (v value) returned() value {
	s := v.function
	if v.class != nil && s.owner.Annotation.Word() == "Self" {
		return value{kind: instance, class: v.class, trail: v.trail}
	}
	return s.result.get(s.module.project, s.declaredOrInferred).after(v)
}

func (s *scope) declaredOrInferred() value {
	// The result of an overloaded function depends on its arguments.
	if first := s.parent.bindingsOf(s.owner.Text); len(first) > 0 && first[0].isA(syntax.Def) && hasDecorator(first[0].stmt, "overload") {
		return value{}
	}
	if s.owner.Annotation != nil {
		return s.parent.typeOf(s.owner.Annotation)
	}
	if s.owner.Yields || isStub(s.owner) {
		return value{}
	}
	returns := returnsOf(s.owner)
	if len(returns) == 0 {
		return value{kind: none}
	}
	return agreed(s.valuesOf(returns))
}

// returnsOf lists the values that a function returns.
func returnsOf(def *syntax.Stmt) []*syntax.Expr {
	var returns []*syntax.Expr
	syntax.Walk(def.Body, func(s *syntax.Stmt) {
		if s.Kind == syntax.Simple && s.Text == "return" && s.Value != nil {
			returns = append(returns, s.Value)
		}
	})
	return returns
}

// yielded is what a generator gives each time.
func (s *scope) yielded() value {
	if s.owner.Annotation != nil {
		return s.parent.typeOf(s.owner.Annotation).element()
	}
	var values []value
	syntax.Walk(s.owner.Body, func(stmt *syntax.Stmt) {
		if stmt.Value.Is(syntax.Yield) && stmt.Value.Text == "" {
			values = append(values, s.valueOf(stmt.Value.X))
		}
	})
	return agreed(values)
}

// entered is what "with" binds.
func (v value) entered(isAsync bool) value {
	if v.kind == manager {
		return v.parts[0].after(v)
	}
	name := "__enter__"
	if isAsync {
		name = "__aenter__"
	}
	enter := v.attribute(name)
	if enter.kind != function {
		return value{}
	}
	return enter.returned()
}

// isStub reports whether a function's body is no more than a docstring, "...", "pass" or a "raise".
func isStub(def *syntax.Stmt) bool {
	return !slices.ContainsFunc(def.Body, func(s *syntax.Stmt) bool {
		isFiller := s.Text == "" && (s.Value.Is(syntax.String) || s.Value.Is(syntax.Constant))
		isIdle := isFiller || s.Text == "pass" || s.Text == "raise"
		return s.Kind != syntax.Simple || !isIdle
	})
}
