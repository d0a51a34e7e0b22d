package python

import (
	"strings"

	"gitgm/gates/internal/code/breaks/checker"
	"gitgm/gates/internal/code/breaks/python/syntax"
)

type importsKey struct{}

// topImports lists the imports that a file always runs. A cycle may lead through most
// of a project, so this parses only the lines that start with "import" or "from".
func topImports(file *checker.File) []*syntax.Stmt {
	if file == nil {
		return nil
	}
	return checker.Derive(file, importsKey{}, func() []*syntax.Stmt {
		parsed := syntax.ParseText(importLines(file.Text))
		if parsed == nil {
			return nil
		}
		return parsed.Body
	})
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
