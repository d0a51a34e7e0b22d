package doc

import (
	"strings"

	"gitgm/prd/lazy"
)

// TaskList is a Markdown file as the tools read it that take a list item with a box for a task, and nothing else.
type TaskList struct {
	Boxes []ListBox
	// Strays are the boxes that only [Checklist] takes, such as "### [ ] Add login", and those with a word for a mark.
	Strays []Box
	// Blocks are the code blocks.
	Blocks []CodeBlock
	// Sections are the outline, in the order of the text. The first is the whole text.
	Sections []*Section
}

// ListBox is a box that opens a list item. Its Text is all that follows the box.
type ListBox struct {
	Box
	// Fenced is set for a box in a code block. Nothing lies under it.
	Fenced bool
}

// CodeBlock is the text between two fences, and the line that it starts in.
type CodeBlock struct {
	Line int
	Text string
}

var (
	listBox = lazy.Pattern(`^(\s*(?:[-*+]|\d{1,9}[.)])\s*)\[(\s*[^\]\s]?\s*)\](.*)`)
	// wordBox needs a number after it, since "- [API] text" is a tag.
	wordBox = lazy.Pattern(`^(\s*[-*+]\s*)\[([^\]]{2,20})\]\s+(\d+\..*)`)
)

// ReadTaskList finds the boxes of a text, and gives the section of each its Body.
func ReadTaskList(text string) TaskList {
	var list TaskList
	outline := newOutliner()
	commented := false
	if strings.Contains(text, "\x1b") {
		text = colourCodes().ReplaceAllString(text, "")
	}
	lines := append(strings.Split(withoutColours(plainSpaces(text)), "\n"), "")
	ends := fenceEnds(lines)
	for i := 0; i < len(lines)-1; i++ {
		line := lines[i]
		commented = commented || strings.HasPrefix(strings.TrimSpace(line), "<!--")
		box, isBox := parseListBox(line, i+1)
		switch {
		case isBox:
			box.CommentedOut = commented
			box.Section = outline.box(box)
			list.Boxes = append(list.Boxes, ListBox{Box: box})
		case commented:
		case ends[i] > 0:
			list.addBlock(outline, i+1, lines[i:ends[i]+1])
			i = ends[i]
		default:
			list.addStray(line, i+1)
			outline.prose(i+1, line, lines[i+1])
			outline.addToBody(line)
		}
		commented = commented && !strings.Contains(line, "-->")
	}
	list.Sections = outline.sections
	return list
}

func parseListBox(line string, number int) (Box, bool) {
	match := listBox().FindStringSubmatch(line)
	if match == nil {
		return Box{}, false
	}
	isBlank := match[2] != "" && strings.TrimSpace(match[2]) == ""
	isLink := strings.HasPrefix(match[3], "(") || strings.HasPrefix(match[3], "[")
	box := Box{Line: number, Lead: match[1], Mark: strings.TrimSpace(match[2]), Text: strings.TrimSpace(match[3])}
	return box, isBlank || !isLink
}

func (l *TaskList) addStray(line string, number int) {
	box, isBox := parseBox(line)
	if match := wordBox().FindStringSubmatch(line); match != nil {
		box = Box{Lead: match[1], Mark: match[2], Text: match[3]}
		isBox = true
	}
	if isBox {
		box.Line = number
		l.Strays = append(l.Strays, box)
	}
}

// addBlock takes a code block with its two fences. first is the line of the opening one.
func (l *TaskList) addBlock(outline *outliner, first int, lines []string) {
	outline.prose(first, lines[0], "")
	outline.addToBody(lines...)
	inner := lines[1 : len(lines)-1]
	l.Blocks = append(l.Blocks, CodeBlock{Line: first + 1, Text: strings.Join(inner, "\n")})
	for i, line := range inner {
		if box, isBox := parseListBox(line, first+1+i); isBox {
			box.Section = &Section{Kind: Checkbox, Line: box.Line, Title: box.Text, Parent: outline.open}
			l.Boxes = append(l.Boxes, ListBox{Box: box, Fenced: true})
		}
	}
}

// addToBody gives the lines that were just outlined to their box, if they have one.
func (o *outliner) addToBody(lines ...string) {
	owner := o.adjoining
	if strings.TrimSpace(lines[0]) == "" {
		owner = o.open
		for owner.Kind == Bullet {
			owner = owner.Parent
		}
	}
	if owner != nil && owner.Kind == Checkbox {
		owner.Body = append(owner.Body, lines...)
	}
}

// fenceEnds maps the index of each line that opens a code block to that of the line that closes it.
// A fence that is left open makes no block, or one slip would hide all the tasks below it.
func fenceEnds(lines []string) map[int]int {
	ends := map[int]int{}
	start := 0
	fence := ""
	for i, line := range lines {
		content := strings.TrimSpace(line)
		if fence != "" && indentOf(line) < indentOf(lines[start]) && listBox().MatchString(line) {
			fence = "" // the list item that it was in has ended
		}
		if !isFence(content) {
			continue
		}
		language := strings.TrimLeft(content, content[:1])
		switch {
		case strings.Contains(language, "`"):
		case language == "" && fence != "" && strings.HasPrefix(content, fence):
			ends[start] = i
			fence = ""
		case fence == "" || strings.TrimSuffix(content, language) == fence:
			start = i
			fence = strings.TrimSuffix(content, language)
		}
	}
	return ends
}
