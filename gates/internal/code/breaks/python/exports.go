package python

import (
	"strings"

	"gitgm/gates/internal/code/breaks/checker"
	"gitgm/gates/internal/code/breaks/python/syntax"
)

// exportList is a module's __all__.
type exportList struct {
	names      map[string]bool
	entries    []*syntax.Expr
	isDeclared bool
	// isPartial is set if some of it is computed.
	isPartial bool
}

func (m *module) exportList() exportList {
	return m.all.get(m.project, func() exportList { return exportsOf(m.syntax()) })
}

func exportsOf(file *syntax.File) exportList {
	list := exportList{names: map[string]bool{}}
	if file == nil {
		return list
	}
	syntax.Walk(file.Body, func(s *syntax.Stmt) {
		if strings.HasPrefix(s.Value.Head().Dotted(), "__all__.") {
			list.isPartial = true
		}
		if s.Kind != syntax.Assign || s.Targets[0].Dotted() != "__all__" {
			return
		}
		list.isDeclared = true
		for _, entry := range s.Value.Elements() {
			if !entry.Is(syntax.String) {
				list.isPartial = true
				continue
			}
			list.names[entry.Text] = true
			list.entries = append(list.entries, entry)
		}
	})
	return list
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
