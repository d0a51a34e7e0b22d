package doc

import (
	"regexp"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

// A box keeps what a checklist has no words for as JSON in a comment, which
// Markdown does not show.
const (
	extraOpen  = "<!-- gm "
	extraClose = " -->"
)

// noBreakSpace comes with text that was pasted from a web page.
const noBreakSpace = "\u00a0"

// Box is one line of a checklist.
type Box struct {
	Line   int
	Lead   string // what stands before the box: the indent and the bullet
	Mark   string // what stands in it
	Number string // the 1.1 of "[x] 1.1 - text"
	Text   string
	Extra  string // a JSON object, or empty
	// Notes are the lines indented under the box.
	Notes []string
	// Heading is the nearest Markdown heading above.
	Heading string

	label string // Number with the punctuation after it
}

// String writes the box as a line.
func (b Box) String() string {
	line := b.Lead + "[" + b.Mark + "] " + b.label + b.Text
	if b.Extra != "" {
		line += " " + extraOpen + b.Extra + extraClose
	}
	return line
}

// Boxes returns the boxes of a checklist, except those in code blocks.
func Boxes(text string) []Box {
	var boxes []Box
	var heading string
	fenced, attached := false, false
	for i, line := range strings.Split(strings.ReplaceAll(text, noBreakSpace, " "), "\n") {
		content := strings.TrimSpace(line)
		if isFence(content) && !strings.Contains(strings.TrimLeft(content, "`"), "```") {
			fenced = !fenced
		}
		if box, ok := parseBox(line); ok && !fenced {
			box.Line, box.Heading = i+1, heading
			boxes, attached = append(boxes, box), true
			continue
		}
		if attached = attached && content != "" && indentOf(line) > indentOf(boxes[len(boxes)-1].Lead); attached {
			boxes[len(boxes)-1].Notes = append(boxes[len(boxes)-1].Notes, content)
		} else if !fenced && strings.HasPrefix(content, "#") {
			heading = strings.TrimLeft(content, "# ")
		}
	}
	return boxes
}

// colourCodes are left in a list that was saved from a terminal.
var colourCodes = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile("\x1b\\[[0-9;]*m") })

func parseBox(line string) (Box, bool) {
	if strings.Contains(line, "\x1b") {
		line = colourCodes().ReplaceAllString(line, "")
	}
	lead, rest, _ := strings.Cut(line, "[")
	mark, rest, closed := strings.Cut(rest, "]")
	isBullet := func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune("-*+•–>#.)0123456789", r) }
	if !closed || strings.TrimFunc(lead, isBullet) != "" || strings.HasPrefix(rest, "(") || strings.HasPrefix(rest, ":") {
		return Box{}, false
	}
	if m := strings.TrimSpace(mark); utf8.RuneCountInString(m) > 1 || !strings.Contains("xX✓✔✅~/->?!", m) {
		return Box{}, false
	}
	box := Box{Lead: lead, Mark: mark, Text: strings.TrimSpace(rest)}
	if text, extra, ok := strings.Cut(box.Text, extraOpen); ok {
		box.Text, box.Extra = strings.TrimSpace(text), strings.TrimSuffix(extra, extraClose)
	}
	number, text, _ := strings.Cut(box.Text, " ")
	text, dashed := strings.CutPrefix(text, "- ")
	// A capital tells "1.5 Add the form" from "1.5 seconds is too slow".
	first, _ := utf8.DecodeRuneInString(strings.TrimLeft(text, "*_`"))
	if n := strings.TrimRight(number, ":."); isOutlineNumber(n) && text != "" && (dashed || n != number || unicode.IsUpper(first)) {
		box.Number, box.label, box.Text = n, strings.TrimSuffix(box.Text, text), text
	}
	return box, box.Text != "" || box.Extra != ""
}

func isOutlineNumber(text string) bool {
	return strings.Trim(text, "0123456789.") == "" && strings.Contains(strings.Trim(text, "."), ".")
}
