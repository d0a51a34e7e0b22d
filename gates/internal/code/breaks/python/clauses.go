package python

import (
	"slices"

	"gitgm/gates/internal/code/breaks/python/syntax"
)

func (r *review) compound(s *syntax.Stmt, c context, isTouched bool) {
	if isTouched {
		r.expr(s.Value, c)
		r.doubledClauses(s)
	}
	c.expected = append(slices.Clip(c.expected), expectedIn(s)...)
	for _, clause := range s.Clauses {
		inside := c
		inside.isTypeOnly = c.isTypeOnly || isForTypesOnly(clause)
		inside.inLoop = c.inLoop || s.Text == "for" || s.Text == "while"
		if isTouched {
			r.clause(s, clause, inside)
		}
		r.block(clause.Body, inside)
	}
}

func (r *review) clause(s *syntax.Stmt, clause syntax.Clause, c context) {
	r.expr(clause.Head, c)
	switch clause.Keyword {
	case "case":
		r.pattern(clause.Target, c)
	case "for":
		r.target(clause.Target, c)
		r.needsResult(clause.Head, c)
		r.unpacking(clause.Target, c.valueOfIf(clause.Target.IsSequence(), clause.Head).element(), c)
	case "if", "elif", "while":
		r.needsResult(clause.Head, c)
	case "with":
		for _, item := range clause.Head.Elements() {
			r.entering(item, s.Async, c)
		}
	}
}

// expectedIn lists the signs that a statement allows for a fault: what its handlers catch, and what "with" suppresses or tests for.
func expectedIn(s *syntax.Stmt) []string {
	var signs []string
	for _, clause := range s.Clauses {
		if clause.Keyword != "with" && clause.Keyword != "except" {
			continue
		}
		clause.Head.Inspect(func(e *syntax.Expr) {
			if expectsFault(e.Word()) && !slices.Contains(signs, e.Word()) {
				signs = append(signs, e.Word())
			}
		})
	}
	return signs
}

// pattern checks the classes and the dotted values in the pattern of a case.
func (r *review) pattern(e *syntax.Expr, c context) {
	switch {
	case e == nil:
		return
	case e.Kind == syntax.Attribute:
		r.expr(e, c)
	case e.Kind == syntax.Call:
		r.expr(e.X, c)
		for _, item := range e.Items {
			if item.Is(syntax.Keyword) {
				r.attribute(c.typeOf(e.X), item, c)
			}
		}
	default:
		r.pattern(e.X, c)
	}
	for _, item := range e.Items {
		r.pattern(item, c)
	}
}
