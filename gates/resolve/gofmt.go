package resolve

import (
	"go/format"
	"go/scanner"
	"go/token"
	"regexp"
	"strings"
)

var loneImport = regexp.MustCompile(`(?m)^import ([\w.]+ )?"[^"\n]*".*$`)

// loosenGo takes out the edits that an addition brings with it in Go: the columns that gofmt aligns
// anew, and the brackets that a second import needs. The function that it returns formats the result.
// If a side is not as gofmt would have it, its spaces are its own, and stay.
func loosenGo(texts versions[string]) (_ versions[string], tidy func(string) string) {
	const group = "\nimport (\n"
	if strings.Contains(texts.ours, group) || strings.Contains(texts.theirs, group) {
		texts = groupImports(texts, group)
	}
	if !isFormatted(texts.ours) || !isFormatted(texts.theirs) {
		return texts, func(text string) string { return text }
	}
	return each(texts, unalign), func(text string) string {
		formatted, err := format.Source([]byte(text))
		if err != nil {
			return text
		}
		return string(formatted)
	}
}

// groupImports puts brackets around the only import of a version that has none.
func groupImports(texts versions[string], group string) versions[string] {
	return each(texts, func(text string) string {
		found := loneImport.FindAllStringIndex(text, 2)
		if len(found) != 1 || strings.Contains(text, group) || strings.Contains(text[:found[0][0]], "`") {
			return text
		}
		spec := text[found[0][0]+len("import ") : found[0][1]]
		return text[:found[0][0]] + "import (\n\t" + spec + "\n)" + text[found[0][1]:]
	})
}

func isFormatted(text string) bool {
	formatted, err := format.Source([]byte(text))
	return err == nil && string(formatted) == text
}

// unalign leaves one space wherever several stand between two tokens of a line.
func unalign(text string) string {
	file := token.NewFileSet().AddFile("", -1, len(text))
	var s scanner.Scanner
	s.Init(file, []byte(text), nil, scanner.ScanComments)
	var loose strings.Builder
	copied := 0
	for {
		position, kind, _ := s.Scan()
		if kind == token.EOF {
			return loose.String() + text[copied:]
		}
		start := file.Offset(position)
		if start < copied {
			continue
		}
		before := strings.TrimRight(text[copied:start], " ")
		if copied+len(before)+1 < start && !strings.HasSuffix(before, "\n") && !strings.HasSuffix(before, "\t") {
			loose.WriteString(before + " ")
			copied = start
		}
	}
}
