package resolve

import (
	"go/format"
	"go/scanner"
	"go/token"
	"regexp"
	"strings"
	"sync"
)

const importGroup = "\nimport (\n"

var loneImport = regexp.MustCompile(`(?m)^import ([\w.]+ )?"[^"\n]*".*$`)

// mergeGo allows for the edits that an addition brings with it in Go: the
// columns that gofmt aligns anew, and the brackets that a second import needs.
func mergeGo(goFormat *reader, texts versions[string]) (string, error) {
	if strings.Contains(texts.ours, importGroup) || strings.Contains(texts.theirs, importGroup) {
		texts = each(texts, groupImport)
	}
	known := each(texts, goFormat.goText)
	merged, err := mergeTexts(goFormat, each(known, func(t *goText) string { return t.unaligned }))
	if err != nil {
		return "", err
	}
	// If a side is not as gofmt would have it, its spaces are its own, and stay.
	if !known.ours.isFormatted() || !known.theirs.isFormatted() {
		return mergeTexts(goFormat, texts)
	}
	formatted, err := format.Source([]byte(merged))
	if err != nil {
		return "", errUnsound
	}
	return string(formatted), nil
}

// goText is what is known of one version of a Go file.
type goText struct {
	unaligned   string
	isFormatted func() bool
}

func (r *reader) goText(text string) *goText {
	if r.goTexts[text] == nil {
		r.goTexts[text] = &goText{unaligned: unalign(text), isFormatted: sync.OnceValue(func() bool { return isFormatted(text) })}
	}
	return r.goTexts[text]
}

// groupImport puts brackets around a file's only import.
func groupImport(text string) string {
	found := loneImport.FindAllStringIndex(text, 2)
	if len(found) != 1 || strings.Contains(text, importGroup) || strings.Contains(text[:found[0][0]], "`") {
		return text
	}
	spec := text[found[0][0]+len("import ") : found[0][1]]
	return text[:found[0][0]] + "import (\n\t" + spec + "\n)" + text[found[0][1]:]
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
