package python

import (
	"slices"

	"gitgm/gates/internal/code/breaks/checker"
	"gitgm/gates/internal/code/breaks/python/syntax"
)

// review walks the code in focus, and collects its faults.
type review struct {
	*project
	module *module
	focus  checker.Focus
	faults []checker.Fault
	// onLack, if it is set, is told of each member of a protocol that a class is found to lack.
	onLack func(*class, checker.Fault)
}

// context is where some code stands.
type context struct {
	*scope
	// expected are the exceptions that the code around catches, or tests for.
	expected []string
	// isTypeOnly is set in an annotation, and under "if TYPE_CHECKING".
	isTypeOnly bool
	// inLoop is set if later lines of the scope may have run already.
	inLoop bool
	// inFocus is set inside a function or a statement that the focus touches.
	inFocus bool
}

func (c context) expects(exceptions ...string) bool {
	return slices.ContainsFunc(exceptions, func(name string) bool { return slices.Contains(c.expected, name) })
}

// faultOf makes a fault, with the declarations on a value's trail as its causes.
func faultOf(kind checker.FaultKind, line int, symbol string, origin value) checker.Fault {
	fault := checker.Fault{Kind: kind, Line: line, Symbol: symbol}
	for _, s := range origin.steps() {
		if s.name != "" && !slices.Contains(fault.Causes, s.name) {
			fault.Causes = append(fault.Causes, s.name)
		}
		if !slices.Contains(fault.Files, s.file) {
			fault.Files = append(fault.Files, s.file)
		}
	}
	return fault
}

func (r *review) report(kind checker.FaultKind, line int, symbol string, origin value) {
	r.faults = append(r.faults, faultOf(kind, line, symbol, origin))
}

func (r *review) block(body []*syntax.Stmt, c context) {
	r.doubledDefinitions(body, c)
	r.doubledOptions(body)
	for _, s := range body {
		isTouched := c.inFocus || r.focus.Touches(s.Start, s.EndLine)
		switch {
		case s.Kind == syntax.Import:
			r.imports(s, c)
		case s.Kind == syntax.Compound:
			r.compound(s, c, isTouched)
		case !isTouched:
		case s.Kind == syntax.Def:
			r.function(s, c)
		case s.Kind == syntax.Class:
			r.class(s, c)
		case s.Kind == syntax.Assign:
			r.assignment(s, c)
		default:
			r.simple(s, c)
		}
	}
}

func (r *review) function(def *syntax.Stmt, c context) {
	inside := r.scopeOf(def, c.scope)
	r.exprs(def.Decorators, c)
	head := c.withTypeParams(def)
	for _, param := range def.Params {
		r.evaluatedAnnotation(param.Annotation, head)
		r.expr(param.Default, c)
	}
	r.evaluatedAnnotation(def.Annotation, head)
	r.doubledParams(def)
	r.override(inside)
	r.fixtures(inside)
	body := context{scope: inside, isTypeOnly: c.isTypeOnly, inFocus: true}
	r.block(def.Body, body)
	r.finalMatch(body)
}

func (r *review) class(stmt *syntax.Stmt, c context) {
	r.exprs(stmt.Decorators, c)
	r.exprs(stmt.Bases, c.withTypeParams(stmt))
	defined := r.classOf(stmt, c.scope)
	r.obligations(defined)
	r.usesAsProtocol(defined)
	r.fieldOrder(defined)
	r.takenNumbers(defined)
	c.scope = defined.scope
	r.block(stmt.Body, c)
}

// withTypeParams lets the head of a generic definition see its own parameters.
func (c context) withTypeParams(s *syntax.Stmt) context {
	if len(s.TypeParams) == 0 {
		return c
	}
	around := c.scope
	c.scope = around.inner()
	if around.isClass() {
		for name := range around.table() {
			binder{scope: c.scope}.add(name, nil)
		}
	}
	for _, name := range s.TypeParams {
		binder{scope: c.scope}.add(name, nil)
	}
	return c
}

func (r *review) assignment(s *syntax.Stmt, c context) {
	if s.Text == "type" {
		r.annotation(s.Value, c.withTypeParams(s))
		return
	}
	if c.isFunction() {
		r.annotation(s.Annotation, c)
	} else {
		r.evaluatedAnnotation(s.Annotation, c)
	}
	r.expr(s.Value, c)
	for _, target := range s.Targets {
		if s.Text != "" {
			r.expr(target, c)
			continue
		}
		r.target(target, c)
		r.unpacking(target, c.valueOfIf(target.IsSequence(), s.Value), c)
	}
	if s.Annotation != nil && s.Value != nil {
		r.suits(s.Value, c.typeOf(s.Annotation), c)
	}
	if !c.isFunction() {
		r.doubledEntries(s)
	}
}

func (c context) valueOfIf(isWanted bool, e *syntax.Expr) value {
	if !isWanted {
		return value{}
	}
	return c.valueOf(e)
}

// target checks an assignment's target, and the parts of it that are read.
func (r *review) target(target *syntax.Expr, c context) {
	for _, leaf := range target.Leaves() {
		r.expr(leaf.X, c)
		r.exprs(leaf.Items, c)
		if leaf.Is(syntax.Attribute) {
			r.written(leaf, c)
		}
	}
}

func (r *review) simple(s *syntax.Stmt, c context) {
	if s.Text == "global" || s.Text == "nonlocal" {
		return
	}
	r.expr(s.Value, c)
	switch {
	case s.Text == "" && s.Value.Is(syntax.Call), s.Text == "assert" && len(s.Value.Elements()) > 0:
		r.needsResult(s.Value.Elements()[0], c)
	case s.Text == "return" && s.Value != nil && c.isFunction() && !c.owner.Yields:
		r.suits(s.Value, c.parent.typeOf(c.owner.Annotation).via(c.owner.Text, c.module), c)
	}
}
