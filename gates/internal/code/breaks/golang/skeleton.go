package golang

import (
	"go/ast"
	"go/parser"
	"go/token"
	"strings"

	"gitgm/gates/internal/code/breaks/checker"
)

// skeleton is a file without its comments, and with nothing in the braces of its functions and literals.
// It declares the same names with the same types on the same lines, and parses in a tenth of the time.
type skeleton struct {
	text      string
	positions *token.FileSet
	syntax    *ast.File
}

// skeletonOf returns nil for a file that is half written or too large.
func skeletonOf(file *checker.File) *skeleton {
	text, isWhole := withoutBodies(file.Text)
	if !isWhole {
		return nil
	}
	positions := token.NewFileSet()
	syntax, err := parser.ParseFile(positions, file.Path, text, parser.SkipObjectResolution)
	if err != nil {
		return nil
	}
	return &skeleton{text, positions, syntax}
}

// withoutBodies reports false if a body is never closed.
func withoutBodies(text string) (string, bool) {
	var kept strings.Builder
	for {
		i := strings.IndexAny(text, "{/\"'`")
		if i < 0 {
			kept.WriteString(text)
			return kept.String(), true
		}
		kept.WriteString(text[:i])
		text = text[i:]
		size := tokenSize(text)
		switch {
		case text[0] == '{' && !opensMembers(kept.String()):
			size = bodySize(text)
			if size < 0 {
				return "", false
			}
			kept.WriteString("{" + newlinesIn(text[:size]) + "}")
		case text[0] == '/' && size > 1:
			kept.WriteString(" " + newlinesIn(text[:size]))
		default:
			kept.WriteString(text[:size])
		}
		text = text[size:]
	}
}

func newlinesIn(text string) string { return strings.Repeat("\n", strings.Count(text, "\n")) }

// opensMembers reports whether a brace after this text starts the members of a type.
func opensMembers(before string) bool {
	before = strings.TrimRight(before, " \t\n")
	for _, keyword := range []string{"struct", "interface"} {
		rest, hasKeyword := strings.CutSuffix(before, keyword)
		if hasKeyword && rest != "" && !token.IsIdentifier("a"+rest[len(rest)-1:]) {
			return true
		}
	}
	return false
}

// bodySize measures from an opening brace to its partner. It is negative if there is none.
func bodySize(text string) int {
	depth := 0
	for i := 0; i < len(text); i++ {
		switch text[i] {
		case '{':
			depth++
		case '}':
			depth--
			if depth == 0 {
				return i + 1
			}
		case '/', '"', '\'', '`':
			i += tokenSize(text[i:]) - 1
		}
	}
	return -1
}

// tokenSize measures the comment, string or rune at the start of text. Anything else has the size 1.
func tokenSize(text string) int {
	through := func(start int, end string) int {
		i := strings.Index(text[start:], end)
		if i < 0 {
			return len(text)
		}
		return start + i + len(end)
	}
	switch {
	case strings.HasPrefix(text, "//"):
		return through(2, "\n")
	case strings.HasPrefix(text, "/*"):
		return through(2, "*/")
	case text[0] == '`':
		return through(1, "`")
	case text[0] == '"' || text[0] == '\'':
		for i := 1; i < len(text); i++ {
			switch text[i] {
			case '\\':
				i++
			case text[0], '\n':
				return i + 1
			}
		}
		return len(text)
	}
	return 1
}
