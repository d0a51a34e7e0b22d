package python

import (
	"slices"

	"gitgm/gates/internal/code/breaks/python/syntax"
)

// scope is the names of a module, a class, a function, a lambda or a comprehension.
type scope struct {
	module *module
	parent *scope
	// owner is the def or the class. Other scopes have none.
	owner *syntax.Stmt

	names    map[string][]*binding
	narrowed map[string]bool
	fixtures map[string]bool
	result   lazy[value]
}

// binding is one place that gives a name a value.
type binding struct {
	scope *scope
	stmt  *syntax.Stmt
	line  int
	// isTypeOnly is set under "if TYPE_CHECKING".
	isTypeOnly bool
	// annotation is read in the scope around a function for a parameter, and else in scope.
	annotation *syntax.Expr
	// compute gives the value. It is nil if that cannot be told.
	compute func() value
	value   lazy[value]
	// all is the value of the list of bindings that this one starts.
	all lazy[value]
}

func (b *binding) isA(kind syntax.StmtKind) bool { return b.stmt != nil && b.stmt.Kind == kind }

// scopeOf returns the scope inside a def or a class.
func (p *project) scopeOf(owner *syntax.Stmt, around *scope) *scope {
	if p.scopes[owner] == nil {
		p.scopes[owner] = &scope{module: around.module, parent: around, owner: owner}
	}
	return p.scopes[owner]
}

// inner makes the scope of a lambda or a comprehension.
func (s *scope) inner() *scope {
	return &scope{module: s.module, parent: s, names: map[string][]*binding{}}
}

func (s *scope) isClass() bool    { return s != nil && s.owner != nil && s.owner.Kind == syntax.Class }
func (s *scope) isFunction() bool { return s != nil && s.owner != nil && s.owner.Kind == syntax.Def }

func (s *scope) body() []*syntax.Stmt {
	switch {
	case s.owner != nil:
		return s.owner.Body
	case s.parent == nil && s.module.syntax() != nil:
		return s.module.syntax().Body
	}
	return nil
}

// table lists the scope's names when they are first wanted.
func (s *scope) table() map[string][]*binding {
	if s.names == nil {
		s.names = map[string][]*binding{}
		s.bindAll()
	}
	return s.names
}

func (s *scope) bindingsOf(name string) []*binding { return s.table()[name] }

// holder finds the scope whose binding a use of a name means. It returns nil if only the builtins or a star import are left.
func (s *scope) holder(use *syntax.Expr) *scope {
	for at := s; at != nil; at = at.parent {
		bindings := at.bindingsOf(use.Text)
		switch {
		case len(bindings) == 0:
		case !at.isClass():
			return at
		case at == s && slices.ContainsFunc(bindings, func(b *binding) bool { return b.isSetBefore(use.Line) }):
			return at
		}
	}
	return nil
}

// isSetBefore reports whether a binding in a class has been made by the time that a line runs.
func (b *binding) isSetBefore(line int) bool {
	onlyDeclares := b.isA(syntax.Assign) && b.stmt.Value == nil
	isOwnStatement := b.stmt != nil && b.stmt.Kind != syntax.Compound && b.stmt.EndLine >= line
	return b.line <= line && !onlyDeclares && !isOwnStatement
}

// lookup finds what a name means in a scope.
func (s *scope) lookup(use *syntax.Expr) member {
	name := use.Text
	holder := s.holder(use)
	if holder != nil && holder.parent != nil {
		return member{s.module.project.valueOfAll(holder.bindingsOf(name)), present}
	}
	found := s.module.global(name)
	switch {
	case found.presence == present:
		return found
	case isBuiltin(name):
		return member{value{kind: library, name: "builtins." + name}, present}
	case isImplicit(name), s.mayHave(name):
		return member{}
	}
	return found
}

// mayHave reports whether a name that nothing binds in the usual way can still be meant.
func (s *scope) mayHave(name string) bool {
	for at := s; at != nil; at = at.parent {
		if at.owner != nil && slices.Contains(at.owner.TypeParams, name) {
			return true
		}
	}
	// In a package's __init__.py, an import from a submodule binds the submodule too.
	isSubmodule := s.module.submodule(name).module != nil && s.module.mentions("."+name+" import", "."+name+".")
	return isSubmodule || s.isClass() && len(s.bindingsOf(name)) > 0
}

// isNarrowed reports whether the code around a use tests the type of a name or an attribute, or sets its attributes by name.
func (s *scope) isNarrowed(dotted string) bool {
	for at := s; at != nil; at = at.parent {
		if at.narrowings()[dotted] {
			return true
		}
	}
	return false
}

func (s *scope) narrowings() map[string]bool {
	if s.narrowed != nil {
		return s.narrowed
	}
	s.narrowed = map[string]bool{}
	syntax.Walk(s.body(), func(stmt *syntax.Stmt) {
		if stmt.Kind == syntax.Compound && stmt.Text == "match" {
			for _, subject := range stmt.Value.Elements() {
				s.narrowed[subject.Dotted()] = true
			}
		}
		for _, e := range stmt.Exprs() {
			e.Inspect(s.noteNarrowing)
		}
	})
	delete(s.narrowed, "")
	return s.narrowed
}

func (s *scope) noteNarrowing(e *syntax.Expr) {
	if !e.Is(syntax.Call) || len(e.Items) == 0 || !narrowsType(e.Word()) {
		return
	}
	subject := e.Items[0]
	switch {
	case e.X.Dotted() == "monkeypatch.setattr":
	case subject.Is(syntax.Walrus):
		s.narrowed[subject.Text] = true
	case subject.Dotted() != "self" || e.Word() == "hasattr" || e.Word() == "isinstance":
		s.narrowed[subject.Dotted()] = true
	}
}
