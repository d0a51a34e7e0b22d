package python

import (
	"slices"

	"gitgm/gates/internal/code/breaks/checker"
	"gitgm/gates/internal/code/breaks/python/syntax"
)

// outsideStore is an assignment to an attribute of something other than self.
type outsideStore struct {
	scope *scope
	owner *syntax.Expr
}

type outsideKey struct{ module *module }

// outsideStores lists those of the whole file, by the attribute's name.
func (m *module) outsideStores() map[string][]outsideStore {
	return checker.Remember(m.project.tree, outsideKey{m}, func() map[string][]outsideStore {
		found := map[string][]outsideStore{}
		m.scope().addOutsideStores(found)
		return found
	})
}

func (s *scope) addOutsideStores(found map[string][]outsideStore) {
	syntax.Walk(s.body(), func(stmt *syntax.Stmt) {
		if stmt.Kind == syntax.Def || stmt.Kind == syntax.Class {
			s.module.project.scopeOf(stmt, s).addOutsideStores(found)
		}
		for _, target := range stmt.Targets {
			for _, leaf := range target.Leaves() {
				if leaf.Is(syntax.Attribute) && leaf.X.Dotted() != "self" {
					found[leaf.Text] = append(found[leaf.Text], outsideStore{s, leaf.X})
				}
			}
		}
	})
}

type storedKey struct {
	module *module
	class  *class
	name   string
}

// storesOn reports whether the file assigns an attribute, from outside, to what may be a class or an instance of it.
// With no class, any such assignment counts.
func (m *module) storesOn(c *class, name string) bool {
	if c == nil || !m.stores(name) {
		return m.stores(name)
	}
	return checker.Remember(m.project.tree, storedKey{m, c, name}, func() bool {
		return slices.ContainsFunc(m.outsideStores()[name], func(store outsideStore) bool {
			// The class of a class method may mix in any other.
			return store.owner.Dotted() == "cls" || store.scope.valueOf(store.owner).notNone().mayBeOf(c)
		})
	})
}

func (v value) mayBeOf(c *class) bool {
	if v.kind != instance && v.kind != classValue {
		return true
	}
	return v.class.inherits(c) || c.inherits(v.class) || v.class.isProtocol() || c.isProtocol()
}
