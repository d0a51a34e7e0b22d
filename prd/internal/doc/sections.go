package doc

import (
	"strings"

	"gitgm/prd/lazy"
)

// SectionKind says what opens a section.
type SectionKind int

// The kinds of section.
const (
	// Heading is a Markdown heading, or a line that stands for one: "**Later**", "Later:".
	Heading SectionKind = iota
	Bullet
	Checkbox
)

// Section is a heading, a bullet or a box, with all that stands under it.
type Section struct {
	Kind   SectionKind
	Line   int
	Title  string
	Parent *Section
	// Lines are the section's own lines that are neither boxes nor headings. A bullet has none: they are its parent's.
	Lines []Line
	// Body is a box's own lines as they are written, with its code blocks. Only [ReadTaskList] sets it.
	Body []string

	depth int
}

// Line is a line of prose, without its bullet.
type Line struct {
	Number, Indent int
	Text           string
}

// Within reports whether s is outer, or lies in it.
func (s *Section) Within(outer *Section) bool {
	for ; s != nil; s = s.Parent {
		if s == outer {
			return true
		}
	}
	return false
}

// Heading returns the title of the nearest heading at or above the section.
func (s *Section) Heading() string {
	for ; s != nil; s = s.Parent {
		if s.Kind == Heading {
			return s.Title
		}
	}
	return ""
}

// IsTop reports whether the section is a heading of the first level.
func (s *Section) IsTop() bool { return s.depth == 1 }

// The depths below Markdown's six levels of heading. A list item's is listDepth plus its indent.
const (
	boldDepth = iota + 7
	colonDepth
	listDepth
)

var (
	bulletMark  = lazy.Pattern(`^(?:[-*+•–]|\d+[.)])\s+`)
	headingMark = lazy.Pattern(`^(?:#\s+|##+\s*|#\pL)`)
)

// outliner works out which section each line of a checklist is in.
type outliner struct {
	sections []*Section
	open     *Section
	// adjoining is the box that the line above belongs to, if any.
	adjoining *Section
}

func newOutliner() *outliner {
	root := &Section{}
	return &outliner{sections: []*Section{root}, open: root}
}

func (o *outliner) closeFrom(depth int) {
	for o.open.depth >= depth {
		o.open = o.open.Parent
	}
}

func (o *outliner) start(kind SectionKind, depth, line int, title string) *Section {
	o.closeFrom(depth)
	o.open = &Section{Kind: kind, Line: line, Title: title, Parent: o.open, depth: depth}
	o.sections = append(o.sections, o.open)
	return o.open
}

func (o *outliner) box(box Box) *Section {
	depth := listDepth + columnOf(box.Lead)
	if level := strings.Count(box.Lead, "#"); level > 0 {
		depth = min(level, boldDepth)
	}
	o.adjoining = o.start(Checkbox, depth, box.Line, box.Text)
	return o.adjoining
}

// prose takes a line that is no box. below is the line after it.
func (o *outliner) prose(number int, line, below string) {
	content := strings.TrimSpace(line)
	adjoining := o.adjoining
	o.adjoining = nil
	if strings.Trim(content, "-=*_ ") == "" {
		return
	}
	indent := columnOf(line)
	bullet := bulletMark().FindString(content)
	depth := headingDepth(content, strings.TrimSpace(below))
	underBox := indent > 0 && o.open.depth >= listDepth
	looksLikeHeading := depth > 0 && bullet == "" && !underBox
	if looksLikeHeading && (depth < boldDepth || o.boxHeading() == nil) {
		o.start(Heading, depth, number, strings.Trim(content, "# "))
		return
	}
	o.closeFrom(listDepth + indent)
	owner := o.open
	for owner.Kind == Bullet {
		owner = owner.Parent
	}
	if owner.Kind == Heading && adjoining != nil {
		owner = adjoining // it was not indented
	}
	text := content[len(bullet):]
	owner.Lines = append(owner.Lines, Line{Number: number, Indent: indent + len(bullet), Text: text})
	if owner.Kind == Checkbox {
		o.adjoining = owner
	}
	if bullet != "" {
		o.start(Bullet, listDepth+indent, number, text)
	}
}

// boxHeading returns the open box that is written as a heading, as in "### [ ] Add login".
func (o *outliner) boxHeading() *Section {
	for s := o.open; s != nil; s = s.Parent {
		if s.Kind == Checkbox && s.depth < listDepth {
			return s
		}
	}
	return nil
}

// headingDepth is 0 for a line that is no heading.
func headingDepth(content, below string) int {
	underlined := func(rule string) bool { return len(below) > 2 && strings.Trim(below, rule) == "" }
	switch {
	case headingMark().MatchString(content):
		return min(len(content)-len(strings.TrimLeft(content, "#")), boldDepth-1)
	case underlined("="):
		return 1
	case underlined("-"):
		return 2
	case strings.HasPrefix(content, "**") && strings.Count(content, "**") == 2 && strings.HasSuffix(strings.TrimSuffix(content, ":"), "**"):
		return boldDepth
	case strings.HasSuffix(content, ":"):
		return colonDepth
	}
	return 0
}

func columnOf(line string) int {
	const tab = 4
	indent := line[:indentOf(line)]
	return len(indent) + (tab-1)*strings.Count(indent, "\t")
}
