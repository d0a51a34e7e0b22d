package python

import (
	"strings"

	"gitgm/gates/internal/code/breaks/checker"
	"gitgm/gates/internal/code/breaks/python/syntax"
)

// imports checks the names of an import that are in focus, or that a side has changed. The others would take reading their modules.
func (r *review) imports(s *syntax.Stmt, c context, isTouched bool) {
	if c.expects("ImportError", "ModuleNotFoundError") {
		return
	}
	for _, alias := range s.Names {
		if !isTouched && !r.isChangedIn(r.module.path, alias.Name) {
			continue
		}
		source := r.locate(r.module, modulePath(s, alias))
		switch {
		case source.gone != nil:
			r.report(checker.Unresolved, alias.Line, wholePath(s, alias), value{}.viaFiles(source.gone))
		case source.module != nil && s.Text != "" && alias.Name != "*":
			r.importedName(source.module, alias, c)
		}
	}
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
