package python

import (
	"gitgm/gates/internal/code/breaks/checker"
	"gitgm/gates/internal/code/breaks/python/syntax"
)

// rivalImports finds a name that a module imports from one place, and under "if TYPE_CHECKING" from another.
// With an "else", or in a "try", two sources for one name are meant.
func (r *review) rivalImports() {
	type origin struct {
		stmt  *syntax.Stmt
		alias syntax.Alias
	}
	body := r.module.syntax().Body
	running := map[string]origin{}
	for _, s := range body {
		for _, alias := range importsOf(s) {
			running[importedAs(s, alias)] = origin{s, alias}
		}
	}
	for _, s := range statementsForTypes(body) {
		for _, alias := range importsOf(s) {
			name := importedAs(s, alias)
			if rival, isBound := running[name]; isBound && surelyDiffer(r.imported(r.module, rival.stmt, rival.alias), r.imported(r.module, s, alias)) {
				twin := checker.Place{Path: r.module.path, Line: rival.alias.Line}
				r.faults = append(r.faults, checker.Fault{Kind: checker.Doubled, Line: alias.Line, Symbol: name, Twin: twin})
			}
		}
	}
}

func surelyDiffer(a, b value) bool { return a.kind != unknown && b.kind != unknown && !a.isLike(b) }

func statementsForTypes(body []*syntax.Stmt) []*syntax.Stmt {
	var statements []*syntax.Stmt
	for _, s := range body {
		if len(s.Clauses) == 1 && isForTypesOnly(s.Clauses[0]) {
			statements = append(statements, s.Clauses[0].Body...)
		}
	}
	return statements
}

func importsOf(s *syntax.Stmt) []syntax.Alias {
	if s.Kind != syntax.Import {
		return nil
	}
	return s.Names
}
