package python

import (
	"strconv"
	"strings"

	"gitgm/gates/internal/code/breaks/checker"
	"gitgm/gates/internal/code/breaks/python/syntax"
)

// topImport is one name of an import that its module always runs.
type topImport struct {
	in    *module
	stmt  *syntax.Stmt
	alias syntax.Alias
	// loads are the project's modules that it runs, in order.
	loads []*module
	// source is the module that must have the name by then. It is nil if a whole module is imported.
	source *module
}

// topImports lists the module's imports of the project.
func (m *module) topImports() []topImport {
	if m.imports == nil {
		m.imports = []topImport{}
		for _, s := range m.importStatements() {
			m.addImports(s)
		}
	}
	return m.imports
}

func (m *module) addImports(s *syntax.Stmt) {
	for _, alias := range s.Names {
		t := topImport{in: m, stmt: s, alias: alias}
		var last *module
		for _, step := range m.project.route(m, modulePath(s, alias)) {
			last = step.module
			if last != nil {
				t.loads = append(t.loads, last)
			}
		}
		if last != nil && s.Text != "" {
			t.source = last
			if inner := last.submodule(alias.Name).module; inner != nil {
				t.loads = append(t.loads, inner)
				t.source = nil
			}
		}
		if len(t.loads) > 0 {
			m.imports = append(m.imports, t)
		}
	}
}

// importStatements parses only the unindented imports, and keeps their lines on disk, as a cycle may lead through most of a project.
func (m *module) importStatements() []*syntax.Stmt {
	blob := m.project.tree.Blob(m.path)
	if !blob.IsFile() {
		return nil
	}
	lines := checker.Cached(m.project.tree, "python-imports", []string{strconv.Itoa(version), string(blob.ID)}, func() string {
		return strings.TrimRight(importLines(m.text()), "\n")
	})
	parsed := syntax.ParseText(lines)
	if parsed == nil {
		return nil
	}
	return parsed.Body
}

// importLines blanks all lines but those of the unindented imports.
func importLines(text string) string {
	var kept strings.Builder
	openQuote := ""
	inBrackets := false
	isContinued := false
	for line := range strings.Lines(text) {
		startsImport := openQuote == "" && (strings.HasPrefix(line, "import ") || strings.HasPrefix(line, "from "))
		if !startsImport && !inBrackets && !isContinued {
			openQuote = quoteAfter(line, openQuote)
			kept.WriteByte('\n')
			continue
		}
		kept.WriteString(line)
		code, _, _ := strings.Cut(line, "#")
		inBrackets = (inBrackets || strings.Contains(code, "(")) && !strings.Contains(code, ")")
		isContinued = strings.HasSuffix(code, "\\\n")
	}
	return kept.String()
}

// quoteAfter is the triple quote that is open at the end of a line, given the one at its start.
func quoteAfter(line, open string) string {
	for _, quote := range []string{`"""`, `'''`} {
		if strings.Count(line, quote)%2 == 0 {
			continue
		}
		switch open {
		case "":
			return quote
		case quote:
			return ""
		}
	}
	return open
}
