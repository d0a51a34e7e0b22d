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

// exports checks that the module has what its __all__ lists.
func (r *review) exports() {
	for _, entry := range r.module.exportList().entries {
		if len(r.module.scope().bindingsOf(entry.Text)) > 0 {
			continue
		}
		found := r.module.attribute(entry.Text)
		if found.presence == absent {
			r.report(checker.Unresolved, entry.Line, entry.Text, found.value)
		}
	}
}

// isPatch reports whether a call replaces an attribute that must be there.
func isPatch(call *syntax.Expr, callee value) bool {
	name := call.X.Dotted()
	if callee.kind == library {
		name = callee.name
	}
	name = strings.TrimSuffix(name, ".object")
	isMock := strings.HasSuffix(name, "mock.patch") || strings.HasSuffix(name, "mocker.patch") || name == "mocker.spy"
	isMonkeypatch := name == "monkeypatch.setattr" || name == "monkeypatch.delattr"
	return (isMock || isMonkeypatch) && call.Argument("create") == nil && call.Argument("raising") == nil
}

// patch checks what a test replaces, which it names in a string.
func (r *review) patch(call *syntax.Expr, callee value, c context) {
	if len(call.Items) == 0 {
		return
	}
	target := call.Items[0]
	switch {
	case callee.name == "importlib.import_module" && target.Is(syntax.String) && len(call.Items) == 1:
		gone := r.locate(r.module, target.Text).gone
		if gone != nil && !c.expects("ImportError", "ModuleNotFoundError") {
			r.report(checker.Unresolved, target.Line, target.Text, value{}.viaFiles(gone))
		}
	case !isPatch(call, callee):
	case target.Is(syntax.String):
		r.patchedPath(target, c)
	case len(call.Items) > 1 && call.Items[1].Is(syntax.String) && !isBuiltin(call.Items[1].Text):
		r.attribute(c.valueOf(target), call.Items[1].Text, call.Items[1].Line, c)
	}
}

// patchedPath follows a target such as "app.mail.Sender.send".
func (r *review) patchedPath(target *syntax.Expr, c context) {
	names := strings.Split(target.Text, ".")
	top := r.locate(r.module, names[0])
	found := member{value: value{kind: moduleValue, module: top.module}}
	if top.module == nil {
		found = member{value: value{}.viaFiles(top.gone)}
	}
	if top.gone != nil {
		found.presence = absent
	}
	for _, name := range names[1:] {
		if found.presence == absent || isBuiltin(name) && found.kind == moduleValue {
			break
		}
		found = found.attribute(name)
	}
	if found.presence == absent && !c.expects("AttributeError") {
		r.report(checker.Unresolved, target.Line, target.Text, found.value)
	}
}
