package python

import (
	"strings"

	"gitgm/gates/internal/code/breaks/checker"
	"gitgm/gates/internal/code/breaks/python/syntax"
)

func (r *review) imports(s *syntax.Stmt, c context) {
	if c.expects("ImportError", "ModuleNotFoundError") {
		return
	}
	for _, alias := range s.Names {
		source := r.locate(r.module, modulePath(s, alias))
		switch {
		case source.gone != nil:
			r.report(checker.Unresolved, alias.Line, wholePath(s, alias), value{}.viaFiles(source.gone))
		case source.module != nil && s.Text != "" && alias.Name != "*" && r.mayHaveLost(source.module, s, alias):
			r.importedName(source.module, alias, c)
		}
	}
}

// mayHaveLost spares parsing a module for an import that is old, or whose source no side has changed.
func (r *review) mayHaveLost(source *module, s *syntax.Stmt, alias syntax.Alias) bool {
	if r.focus.Whole {
		return true
	}
	if !r.isChangedIn(r.module.path, alias.Name) && !r.focus.Touches(s.Line, s.EndLine) {
		return false
	}
	return r.isChangedIn(source.path, "") || source.folder != "" || source.mentions("import *")
}

func (r *review) importedName(source *module, alias syntax.Alias, c context) {
	// The value would take reading more modules.
	if source != r.module && len(source.scope().bindingsOf(alias.Name)) > 0 {
		use := &syntax.Expr{Kind: syntax.Name, Text: alias.Name}
		isThere := c.isTypeOnly || source.scope().hasRun(use, context{}) || source.isLazy() || source.submodule(alias.Name).module != nil
		if !isThere {
			r.report(checker.Unresolved, alias.Line, alias.Name, value{}.via(alias.Name, source))
		}
		return
	}
	found := source.attribute(alias.Name)
	if source == r.module && source.folder != "" {
		inner := source.submodule(alias.Name)
		if inner.gone != nil {
			found = member{value{}.viaFiles(inner.gone), absent}
		}
	}
	if found.presence == absent {
		r.report(checker.Unresolved, alias.Line, alias.Name, found.value)
	}
}

// modulePath is the module that one name of an import needs.
func modulePath(s *syntax.Stmt, alias syntax.Alias) string {
	if s.Text == "" {
		return alias.Name
	}
	return s.Text
}

// wholePath is the path of an imported name, as it is written.
func wholePath(s *syntax.Stmt, alias syntax.Alias) string {
	switch {
	case alias.Name == "*":
		return s.Text
	case strings.Trim(s.Text, ".") == "":
		return s.Text + alias.Name
	}
	return s.Text + "." + alias.Name
}

// importByName checks a call of importlib.import_module.
func (r *review) importByName(target *syntax.Expr, c context) {
	if !target.Is(syntax.String) || c.expects("ImportError", "ModuleNotFoundError") {
		return
	}
	gone := r.locate(r.module, target.Text).gone
	if gone != nil {
		r.report(checker.Unresolved, target.Line, target.Text, value{}.viaFiles(gone))
	}
}
