package verify

import (
	"bytes"
	"path"
	"slices"
	"strings"
	"unicode"

	"gitgm/gates/internal/code/source"
	"gitgm/gitops/alnum"
	"gitgm/gitops/textfile"
)

// usualSize is the length of a marker, unless the attribute conflict-marker-size gives another.
const usualSize = 7

// The characters that markers are made of.
const (
	opening   = '<'
	ancestor  = '|'
	separator = '='
	closing   = '>'
)

var (
	// proseExtensions are those of documents, which underline with "=" and quote with ">".
	proseExtensions = []string{".md", ".mdx", ".mdc", ".markdown", ".rst", ".adoc", ".asc", ".asciidoc", ".txt", ".rdoc", ".org", ".pod", ".eml", ""}
	// recordExtensions are those of files that record a test or another file's text.
	recordExtensions = []string{".txtar", ".snap", ".golden", ".t", ".patch", ".diff", ".feature"}
	// editLabels mark the blocks in which models write edits, as prompts show them.
	editLabels = []string{"SEARCH", "REPLACE", "ORIGINAL", "UPDATED"}
	// codeFences open and close a block of code in Markdown or AsciiDoc.
	codeFences = []string{"```", "~~~", "----", "...."}
)

// markedText is a file that may hold conflicts. Its lines count from 0.
type markedText struct {
	path  string
	lines []string
	added []bool
	// code is nil unless the file is source code.
	code *source.File
}

// conflict holds the lines of one conflict's markers, or of those that are left of it.
type conflict struct{ markers []int }

type marker struct {
	char  byte
	size  int
	label string
}

func mayHoldMarker(content []byte) bool {
	content = textfile.WithoutMark(content)
	for line := range bytes.Lines(content) {
		if len(line) > 1 && line[0] == line[1] && isMarkerChar(line[0]) {
			return true
		}
	}
	return false
}

func isMarkerChar(char byte) bool {
	switch char {
	case opening, ancestor, separator, closing:
		return true
	}
	return false
}

func splitLines(content []byte) []string {
	var lines []string
	for line := range strings.Lines(string(textfile.WithoutMark(content))) {
		lines = append(lines, strings.TrimRight(line, " \t\r\n"))
	}
	return lines
}

// parseMarker gives size 0 for any other line.
func parseMarker(line string) marker {
	if line == "" || !isMarkerChar(line[0]) {
		return marker{}
	}
	rest := strings.TrimLeft(line, line[:1])
	label, spaced := strings.CutPrefix(rest, " ")
	// A banner ends as it starts: "<<<<<<< results >>>>>>>".
	isBanner := label != "" && isMarkerChar(label[len(label)-1])
	isLabel := spaced && !isBanner && line[0] != separator
	if rest != "" && !isLabel {
		return marker{}
	}
	return marker{char: line[0], size: len(line) - len(rest), label: label}
}

// conflicts finds whole conflicts, and the single markers that a careless resolution leaves.
func (t markedText) conflicts(size int) []conflict {
	var found []conflict
	for i := 0; i < len(t.lines); i++ {
		m := parseMarker(t.lines[i])
		if m.size < size {
			continue
		}
		whole, isWhole := t.wholeConflict(i, m)
		switch {
		case isWhole:
			i = whole.markers[len(whole.markers)-1]
			if !slices.Contains(editLabels, m.label) {
				found = append(found, whole)
			}
		case t.isLeftOver(i, m, size):
			found = append(found, conflict{markers: []int{i}})
		}
	}
	return found
}

// wholeConflict reads from an opening marker to the closing one of its size. Git lengthens them for renames and nested merges.
func (t markedText) wholeConflict(start int, open marker) (conflict, bool) {
	if open.char != opening {
		return conflict{}, false
	}
	c := conflict{markers: []int{start}}
	for i := start + 1; i < len(t.lines); i++ {
		m := parseMarker(t.lines[i])
		if m.size != open.size {
			continue
		}
		if m.char == opening {
			break
		}
		c.markers = append(c.markers, i)
		if m.char == closing {
			return c, len(c.markers) > 2 || open.label != "" && m.label != ""
		}
	}
	return conflict{}, false
}

// isLeftOver reports whether a marker that stands alone can be nothing else.
func (t markedText) isLeftOver(i int, m marker, size int) bool {
	switch {
	case m.size > size+1, slices.Contains(editLabels, m.label):
		return false
	case m.char == separator:
		marksHeading := t.isProse() || t.isTitle(i-1) || t.isOverline(i)
		return m.size == size && !marksHeading
	case m.char == closing && t.isProse():
		// A quotation has others of its kind beside it.
		return m.label != "" && !strings.HasPrefix(t.line(i-1), ">") && !strings.HasPrefix(t.line(i+1), ">")
	}
	return m.label != ""
}

func (t markedText) line(i int) string {
	if i < 0 || i >= len(t.lines) {
		return ""
	}
	return t.lines[i]
}

func (t markedText) isProse() bool {
	isCode := path.Ext(t.path) == "" && strings.HasPrefix(t.line(0), "#!")
	return slices.Contains(proseExtensions, strings.ToLower(path.Ext(t.path))) && !isCode
}

// isTitle reports whether a line may be a heading, as in a docstring: plain words at the margin.
func (t markedText) isTitle(i int) bool {
	line := strings.TrimLeft(t.line(i), `"'`)
	isPunctuation := func(r rune) bool {
		return !alnum.Is(r) && !strings.ContainsRune(" -", r)
	}
	return strings.IndexFunc(line, unicode.IsLetter) == 0 && !strings.ContainsFunc(strings.TrimSuffix(line, ":"), isPunctuation)
}

func (t markedText) isOverline(i int) bool { return t.isTitle(i+1) && t.line(i+2) == t.line(i) }

// firstNew returns the number of the first line that is an added marker, and no quotation, or 0.
func (t markedText) firstNew(conflicts []conflict) int {
	for _, c := range conflicts {
		first := slices.IndexFunc(c.markers, func(line int) bool { return t.added[line] })
		if first >= 0 && !t.quotes(c) {
			return c.markers[first] + 1
		}
	}
	return 0
}

// quotes reports whether a conflict is only shown. A real one forms around lines that the file had,
// so a quotation is new as a whole, and stands where text is quoted.
func (t markedText) quotes(c conflict) bool {
	first := c.markers[0]
	last := c.markers[len(c.markers)-1]
	for i := first; i <= last; i++ {
		if !t.added[i] && strings.ContainsFunc(t.lines[i], alnum.Is) {
			return false
		}
	}
	switch {
	case t.code != nil && t.code.Component != nil: // of its markup nothing is known
		return t.isInLiteral(first, last) || t.isFixture()
	case t.code != nil:
		return t.isInLiteral(first, last)
	case t.isProse() && t.isFenced(first, last):
		return true
	}
	return t.isFixture()
}

func (t markedText) isFixture() bool {
	return source.IsTestFile(t.path, t.code) || slices.Contains(recordExtensions, path.Ext(t.path))
}

// isInLiteral reports whether one string or comment holds the lines, and is no older than they are.
func (t markedText) isInLiteral(first, last int) bool {
	holds := func(start int32, text string) bool {
		from := int(start) - 1
		surrounds := from < first && from+strings.Count(text, "\n") >= last
		return surrounds && (t.added[from] || t.isFixture())
	}
	inString := slices.ContainsFunc(t.code.Tokens, func(token source.Token) bool { return token.Kind == source.String && holds(token.Line, token.Text) })
	return inString || slices.ContainsFunc(t.code.Comments, func(comment source.Comment) bool { return holds(comment.Line, comment.Text) })
}

// isFenced reports whether a block of code holds the lines, and is no older than they are.
func (t markedText) isFenced(first, last int) bool {
	opened := -1
	var fence string
	for i, line := range t.lines {
		line = strings.TrimSpace(line)
		switch {
		case opened < 0 && i >= first:
			return false
		case opened < 0:
			fence = t.fenceAt(line)
			if fence != "" {
				opened = i
			}
		case i >= first && i <= last, !strings.HasPrefix(line, fence), strings.Trim(line, fence[:1]) != "":
		case i > last:
			return t.added[opened]
		default:
			opened = -1
		}
	}
	return false
}

// fenceAt returns the fence that a line opens, if any.
func (t markedText) fenceAt(line string) string {
	for _, fence := range codeFences {
		// In Markdown, dashes underline.
		isMarkdowns := fence[0] == '`' || fence[0] == '~'
		isAdocFence := line == fence && !strings.HasPrefix(path.Ext(t.path), ".m")
		if isAdocFence || isMarkdowns && strings.HasPrefix(line, fence) {
			return line[:len(line)-len(strings.TrimLeft(line, fence[:1]))]
		}
	}
	return ""
}
