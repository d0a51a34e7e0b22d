package python

import (
	"slices"

	"gitgm/gates/internal/code/breaks/python/syntax"
)

// assigned lists what the methods assign to self or cls, and what __slots__ declares.
func (c *class) assigned() map[string][]*binding {
	return c.attributes.get(c.project(), func() map[string][]*binding {
		found := map[string][]*binding{}
		syntax.Walk(c.stmt().Body, func(method *syntax.Stmt) {
			if method.Kind != syntax.Def {
				return
			}
			inside := c.project().scopeOf(method, c.scope)
			for _, store := range storesOf(method) {
				b := &binding{scope: inside}
				if store.isWhole {
					b.annotation = store.stmt.Annotation
					b.compute = func() value { return inside.valueOf(store.stmt.Value) }
				}
				found[store.name] = append(found[store.name], b)
			}
		})
		for _, slots := range c.scope.bindingsOf("__slots__") {
			if slots.stmt == nil {
				continue
			}
			slots.stmt.Value.Inspect(func(e *syntax.Expr) {
				if e.Is(syntax.String) && len(found[e.Text]) == 0 {
					found[e.Text] = []*binding{{scope: c.scope}}
				}
			})
		}
		return found
	})
}

// store is a method's assignment to an attribute of its first parameter.
type store struct {
	name string
	stmt *syntax.Stmt
	// isWhole is set if the statement is in the method's own scope, and gives the attribute all of its value.
	isWhole bool
}

func storesOf(method *syntax.Stmt) []store {
	receivers := []string{"self"}
	if len(method.Params) > 0 {
		receivers = append(receivers, method.Params[0].Name)
	}
	return storesIn(method.Body, receivers, true)
}

func storesIn(body []*syntax.Stmt, receivers []string, isOwnScope bool) []store {
	var stores []store
	syntax.Walk(body, func(s *syntax.Stmt) {
		// "+=" needs the attribute to be there already.
		if s.Kind == syntax.Assign && s.Text != "" {
			return
		}
		for _, target := range targetsOf(s) {
			for _, leaf := range target.Leaves() {
				if leaf.Is(syntax.Attribute) && slices.Contains(receivers, leaf.X.Dotted()) {
					stores = append(stores, store{leaf.Text, s, isOwnScope && leaf == target && s.Kind == syntax.Assign})
				}
			}
		}
		if setsAttribute(s.Value) && s.Value.Items[len(s.Value.Items)-2].Is(syntax.String) {
			stores = append(stores, store{name: s.Value.Items[len(s.Value.Items)-2].Text, stmt: s})
		}
		if s.Kind == syntax.Def {
			stores = append(stores, storesIn(s.Body, receivers, false)...)
		}
	})
	return stores
}

// targetsOf lists what an assignment, a loop or a "with" assigns.
func targetsOf(s *syntax.Stmt) []*syntax.Expr {
	targets := slices.Clip(s.Targets)
	for _, clause := range s.Clauses {
		if clause.Keyword == "for" {
			targets = append(targets, clause.Target)
		}
		for _, item := range clause.Head.Elements() {
			if item.Is(syntax.As) {
				targets = append(targets, item.Items[0])
			}
		}
	}
	return targets
}

func setsAttribute(e *syntax.Expr) bool {
	return e.Is(syntax.Call) && len(e.Items) >= 2 && (e.Word() == "setattr" || e.Word() == "__setattr__")
}
