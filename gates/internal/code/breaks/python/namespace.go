package python

import (
	"slices"

	"gitgm/gates/internal/code/breaks/python/syntax"
)

// nameMakers are the signs of code that may give a module names as it runs.
var nameMakers = []string{"sys.modules[__name__]", "locals()[", "locals().update", "vars()[", "\nexec(", " exec(", "global_enum"}

// isOpen reports whether the module may have names that no statement shows.
func (m *module) isOpen() bool {
	return !m.isClosed.get(m.project, func() bool {
		if m.syntax() == nil || m.mentions(nameMakers...) {
			return false
		}
		return !m.mentions("globals()") || !writesGlobals(m.syntax().Body)
	})
}

// readsDict knows the methods and the built-in functions that leave a dict as it is, and keep no hold on it.
var readsDict = words(`copy dict get items keys len list set sorted tuple values`)

// writesGlobals reports whether a module does anything with globals() but read it.
// What its __getattr__ puts there does not count: that only saves the next call.
func writesGlobals(body []*syntax.Stmt) bool {
	body = slices.DeleteFunc(slices.Clone(body), func(s *syntax.Stmt) bool { return s.Kind == syntax.Def && s.Text == "__getattr__" })
	isAssigned := map[*syntax.Expr]bool{}
	markTargets(body, isAssigned)
	isRead := map[*syntax.Expr]bool{}
	writes := false
	// An expression is visited before its parts.
	syntax.Inspect(body, func(e *syntax.Expr) {
		switch {
		case e.Is(syntax.Call) && e.X.Dotted() == "globals":
			writes = writes || !isRead[e]
		case e.Is(syntax.Subscript) && !isAssigned[e], e.Is(syntax.Attribute) && readsDict(e.Text), e.Is(syntax.Star), e.Is(syntax.Loop):
			isRead[e.X] = true
		case e.Is(syntax.Call) && readsDict(e.X.Dotted()), operatorOf(e) == "in", operatorOf(e) == "not":
			for _, item := range e.Items {
				isRead[item] = true
			}
		}
	})
	return writes
}

func markTargets(body []*syntax.Stmt, isAssigned map[*syntax.Expr]bool) {
	syntax.Walk(body, func(s *syntax.Stmt) {
		for _, target := range targetsOf(s) {
			for _, leaf := range target.Leaves() {
				isAssigned[leaf] = true
			}
		}
		markTargets(s.Body, isAssigned)
	})
}
