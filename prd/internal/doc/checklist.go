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
	// Section is the box's place in the outline.
	Section *Section
	// CommentedOut is set for a box in an HTML comment of several lines.
	CommentedOut bool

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

// Checklist returns the boxes of a text, except those in code blocks, and all of its sections.
func Checklist(text string) ([]Box, []*Section) {
	var boxes []Box
	outline := newOutliner()
	var fenced, attached, commented bool
	lines := append(strings.Split(plainSpaces(text), "\n"), "")
	for i, line := range lines[:len(lines)-1] {
		content := strings.TrimSpace(line)
		if isFence(content) && !strings.Contains(strings.TrimLeft(content, "`"), "```") {
			fenced = !fenced
		}
		commented = commented || !fenced && strings.HasPrefix(content, "<!--")
		box, isBox := parseBox(line)
		switch {
		case fenced || isFence(content):
		case isBox:
			box.Line = i + 1
			box.CommentedOut = commented
			box.Section = outline.box(box)
			boxes = append(boxes, box)
		case !commented:
			outline.prose(i+1, line, lines[i+1])
		}
		commented = commented && !strings.Contains(content, "-->")
		if isBox && !fenced {
			attached = true
			continue
		}
		attached = attached && content != "" && indentOf(line) > indentOf(boxes[len(boxes)-1].Lead)
		if attached {
			boxes[len(boxes)-1].Notes = append(boxes[len(boxes)-1].Notes, content)
		}
	}
	return boxes, outline.sections
}

// isMark reports whether brackets after this lead hold a box's mark. Any sign is one in a list, and a letter is a tag.
func isMark(mark, lead string) bool {
	mark = strings.TrimSuffix(strings.TrimSpace(mark), "\ufe0f")
	if utf8.RuneCountInString(mark) > 1 {
		return false
	}
	sign, _ := utf8.DecodeRuneInString(mark)
	isSign := unicode.IsPunct(sign) || unicode.IsSymbol(sign)
	return strings.Contains("xX✓✔✅~/->?!", mark) || isSign && strings.TrimSpace(lead) != ""
}

// colourCodes are left in a list that was saved from a terminal.
var colourCodes = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile("\x1b\\[[0-9;]*m") })

func withoutColours(text string) string {
	if !strings.Contains(text, "\x1b") {
		return text
	}
	return colourCodes().ReplaceAllString(text, "")
}

func parseBox(line string) (Box, bool) {
	lead, rest, _ := strings.Cut(withoutColours(line), "[")
	mark, rest, closed := strings.Cut(rest, "]")
	isBullet := func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune("-*+•–>#.)0123456789", r) }
	isLink := strings.HasPrefix(rest, "(") || strings.HasPrefix(rest, ":")
	if !closed || strings.TrimFunc(lead, isBullet) != "" || isLink {
		return Box{}, false
	}
	if !isMark(mark, lead) {
		return Box{}, false
	}
	box := Box{Lead: lead, Mark: mark, Text: strings.TrimSpace(rest)}
	if text, extra, ok := strings.Cut(box.Text, extraOpen); ok {
		box.Text = strings.TrimSpace(text)
		box.Extra = strings.TrimSuffix(extra, extraClose)
	}
	number, text, _ := strings.Cut(box.Text, " ")
	text, dashed := strings.CutPrefix(text, "- ")
	// A capital tells "1.5 Add the form" from "1.5 seconds is too slow".
	first, _ := utf8.DecodeRuneInString(strings.TrimLeft(text, "*_`"))
	bare := strings.TrimRight(number, ":.")
	isSetOff := dashed || bare != number || unicode.IsUpper(first)
	if isOutlineNumber(bare) && text != "" && isSetOff {
		box.Number = bare
		box.label = strings.TrimSuffix(box.Text, text)
		box.Text = text
	}
	return box, box.Text != "" || box.Extra != ""
}

func isOutlineNumber(text string) bool {
	return strings.Trim(text, "0123456789.") == "" && strings.Contains(strings.Trim(text, "."), ".")
}
