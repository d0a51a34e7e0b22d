package python

import (
	"gitgm/gates/internal/code/breaks/checker"
	"gitgm/gates/internal/code/breaks/python/syntax"
)

// flow follows the statements of one function, class or module in their order, and notes the guards of each use.
type flow struct {
	project *project
	guards  map[*syntax.Expr]*guard
	// probed are the names and attributes whose members the code asks for or sets by name.
	probed map[string]bool
}

type flowKey struct{ scope *scope }

// flow is that of the statements in which the scope lies.
func (s *scope) flow() *flow {
	for s.owner == nil && s.parent != nil {
		s = s.parent
	}
	return checker.Remember(s.module.project.tree, flowKey{s}, func() *flow {
		f := &flow{project: s.module.project, guards: map[*syntax.Expr]*guard{}, probed: map[string]bool{}}
		f.block(s.body(), nil)
		return f
	})
}

// block returns the guards at its end, and whether that can be reached.
func (f *flow) block(body []*syntax.Stmt, g *guard) (after *guard, goesOn bool) {
	goesOn = true
	for _, s := range body {
		switch {
		case s.Kind == syntax.Compound && (s.Text == "if" || s.Text == "match"):
			g, goesOn = f.choice(s, g)
		case s.Kind == syntax.Compound:
			g = f.sequence(s, g)
		default:
			g = f.statement(s, g)
			goesOn = s.Kind != syntax.Simple || !leavesBlock(s.Text)
		}
	}
	return g, goesOn
}

var leavesBlock = words(`break continue raise return`)

func (f *flow) statement(s *syntax.Stmt, g *guard) *guard {
	g = g.rebindingWalruses(s)
	for _, e := range s.Exprs() {
		f.expr(e, g)
	}
	if s.Kind == syntax.Simple && s.Text == "assert" && s.Value != nil {
		return g.given(s.Value.Elements()[0], true)
	}
	// A test may be kept in a variable, or be an assertion of a test case.
	if s.Value.Is(syntax.Operation) || s.Value.Is(syntax.Call) && narrowsType(s.Value.Word()) {
		g = g.testing(s.Value)
	}
	for _, target := range s.Targets {
		g = g.rebinding(target)
		// What has a declared type holds just the type of the value from here on.
		if s.Annotation != nil || target.Is(syntax.Attribute) {
			g = g.and(tested, target.Dotted(), nil)
		}
	}
	return g
}

func (g *guard) rebindingWalruses(s *syntax.Stmt) *guard {
	for _, name := range s.Walruses {
		g = g.and(rebound, name, nil)
	}
	return g
}

// choice follows an "if" or a "match", of whose clauses at most one runs.
func (f *flow) choice(s *syntax.Stmt, start *guard) (after *guard, goesOn bool) {
	start = start.rebindingWalruses(s)
	f.expr(s.Value, start)
	var ways []*guard
	rest := start
	hasElse := false
	for _, clause := range s.Clauses {
		inside := rest
		if clause.Keyword == "case" {
			inside = rest.matching(s.Value, clause.Target)
			rest = rest.testing(s.Value)
		}
		f.expr(clause.Head, inside)
		end, isReached := f.block(clause.Body, inside.given(clause.Head, true))
		if isReached {
			ways = append(ways, end)
		}
		if clause.Keyword != "case" {
			rest = rest.given(clause.Head, false)
		}
		hasElse = clause.Keyword == "else"
	}
	if !hasElse {
		ways = append(ways, rest)
	}
	return start.joining(ways...), len(ways) > 0
}

// matching adds that a subject suits a pattern, any name in which may be bound by it.
func (g *guard) matching(subject, pattern *syntax.Expr) *guard {
	g = g.testing(subject)
	class := pattern
	if class.Is(syntax.As) {
		class = class.X
	}
	if class.Is(syntax.Call) {
		g = g.and(isInstance, subjectOf(subject), class.X)
	}
	pattern.Inspect(func(e *syntax.Expr) {
		if e.Is(syntax.Name) {
			g = g.rebinding(e)
		}
	})
	return g
}

// sequence follows a loop, a "try" or a "with", each of whose clauses may follow any part of another, or of itself.
func (f *flow) sequence(s *syntax.Stmt, g *guard) *guard {
	start := g
	anyEnd := g
	for _, clause := range s.Clauses {
		syntax.Walk(clause.Body, func(inner *syntax.Stmt) { anyEnd = anyEnd.rebindingWalruses(inner).rebinding(targetsOf(inner)...) })
	}
	g = start.joining(start, anyEnd).rebindingWalruses(s).rebinding(targetsOf(s)...)
	for _, clause := range s.Clauses {
		f.expr(clause.Head, g)
		inside := g
		if clause.Keyword == "while" {
			inside = g.given(clause.Head, true)
		}
		end, _ := f.block(clause.Body, inside)
		g = start.joining(g, end)
	}
	return g
}

func (f *flow) expr(e *syntax.Expr, g *guard) {
	if e == nil {
		return
	}
	switch operator := operatorOf(e); {
	case e.Kind == syntax.Name, e.Kind == syntax.Attribute:
		f.guards[e] = g
	case e.Kind == syntax.Call && len(e.Items) > 0 && probesMembers(e.Word()):
		f.probed[e.Items[0].Dotted()] = true
	case e.Kind == syntax.Formatted:
		for _, field := range f.project.fieldsOf(e) {
			f.expr(field, g)
		}
	case e.Kind == syntax.Lambda:
		// It runs later, so no guard is known.
		return
	case e.Kind == syntax.Conditional:
		f.expr(e.X, g)
		f.expr(e.Items[0], g.given(e.X, true))
		f.expr(e.Items[1], g.given(e.X, false))
		return
	case e.Kind == syntax.Comprehension:
		f.comprehension(e, g)
		return
	case operator == "and", operator == "or":
		for _, operand := range e.Items {
			f.expr(operand, g)
			g = g.given(operand, operator == "and")
		}
		return
	}
	f.expr(e.X, g)
	for _, item := range e.Items {
		f.expr(item, g)
	}
}

var probesMembers = words(`getattr hasattr setattr type`)

func (f *flow) comprehension(e *syntax.Expr, g *guard) {
	for _, item := range e.Items {
		if item.Is(syntax.Loop) {
			f.expr(item.X, g)
			g = g.rebinding(item.Items[0])
			continue
		}
		f.expr(item, g)
		g = g.given(item, true)
	}
	f.expr(e.X, g)
}
