package speckit

import (
	"slices"
	"strings"
	"unicode"

	"gitgm/prd/internal/doc"
	"gitgm/prd/lazy"
)

// entry is one place where the file gives a task: a box, or a heading.
type entry struct {
	title
	section *doc.Section
	// box is nil for a heading.
	box *doc.Box
	// body is the lines under it.
	body []string
}

// outline is a tasks.md, with its tasks and its other headings found.
type outline struct {
	lines    []string
	sections []*doc.Section
	entries  []*entry
	// starts holds the lines of all entries, and levels the level of each # heading by its line.
	starts map[int]bool
	levels map[int]int
}

var (
	// opensBlock matches a line that does not carry on the one above it.
	opensBlock = lazy.Pattern(`^\s*(?:[-*+]\s|\d+[.)]\s|>|\||<!--|\*\*Checkpoint)`)
	ruleLine   = lazy.Pattern(`^(?:-{3,}|\*{3,}|_{3,})\s*$`)
)

func readOutline(text string) *outline {
	boxes, sections := doc.Checklist(text)
	o := &outline{lines: strings.Split(text, "\n"), sections: sections, starts: map[int]bool{}, levels: map[int]int{}}
	boxOf := make(map[*doc.Section]*doc.Box, len(boxes))
	for i := range boxes {
		boxOf[boxes[i].Section] = &boxes[i]
	}
	for _, section := range sections[1:] {
		line := strings.TrimSpace(o.lines[section.Line-1])
		if level := len(line) - len(strings.TrimLeft(line, "#")); level > 0 {
			o.levels[section.Line] = level
		}
		e := &entry{section: section, box: boxOf[section]}
		if e.box == nil && o.levels[section.Line] == 0 {
			continue
		}
		e.title = parseTitle(section.Title)
		if e.id != "" || e.box != nil {
			o.entries = append(o.entries, e)
		}
	}
	o.dropStrayBoxes()
	for _, e := range o.entries {
		o.starts[e.section.Line] = true
	}
	for _, e := range o.entries {
		e.body = o.bodyOf(e)
	}
	return o
}

// dropStrayBoxes keeps a box with no id only if it was added to a list of tasks.
// The others are the steps of a task, or a checklist about the file.
func (o *outline) dropStrayBoxes() {
	var kept []*entry
	for start := 0; start < len(o.entries); {
		end := start + 1
		for end < len(o.entries) && o.inOneList(o.entries[end-1], o.entries[end]) {
			end++
		}
		list := o.entries[start:end]
		taskParents := map[*doc.Section]bool{}
		for _, e := range list {
			if e.id != "" && e.box != nil && e.section.Parent.Kind != doc.Checkbox {
				taskParents[e.section.Parent] = true
			}
		}
		for _, e := range list {
			if e.id != "" || taskParents[e.section.Parent] {
				kept = append(kept, e)
			}
		}
		start = end
	}
	o.entries = kept
}

// inOneList reports whether only blank and indented lines stand between two entries.
func (o *outline) inOneList(above, below *entry) bool {
	between := o.lines[above.section.Line : below.section.Line-1]
	return !slices.ContainsFunc(between, func(line string) bool { return line != "" && indentOf(line) == 0 })
}

func (o *outline) bodyOf(e *entry) []string {
	start := e.section.Line
	level := o.levels[start]
	indent := indentOf(o.lines[start-1])
	return o.linesUnder(start, func(number int) bool {
		if level > 0 {
			return o.levels[number] == 0 || o.levels[number] > level
		}
		line := o.lines[number-1]
		if isBlank(line) || indentOf(line) > indent {
			return true
		}
		adjoins := !isBlank(o.lines[number-2])
		return adjoins && o.levels[number] == 0 && !opensBlock().MatchString(line)
	})
}

// introOf returns the lines between a heading and the first task or heading under it.
func (o *outline) introOf(heading *doc.Section) []string {
	return o.linesUnder(heading.Line, func(number int) bool { return o.levels[number] == 0 })
}

// linesUnder returns the lines that follow one for as long as they belong to it, and up to the next task at most.
func (o *outline) linesUnder(start int, belongs func(number int) bool) []string {
	end := start
	for end < len(o.lines) && !o.starts[end+1] && belongs(end+1) {
		end++
	}
	for end > start && (isBlank(o.lines[end-1]) || ruleLine().MatchString(o.lines[end-1])) {
		end--
	}
	return o.lines[start:end]
}

// headingsAbove returns the # headings that an entry lies under, the outermost first, without the file's title.
func (o *outline) headingsAbove(e *entry) []*doc.Section {
	var headings []*doc.Section
	for above := e.section.Parent; above != nil; above = above.Parent {
		isFileTitle := above == o.sections[1] && above.IsTop()
		if o.levels[above.Line] > 0 && !o.starts[above.Line] && !isFileTitle {
			headings = append(headings, above)
		}
	}
	slices.Reverse(headings)
	return headings
}

func isBlank(line string) bool { return strings.TrimSpace(line) == "" }

func indentOf(line string) int { return len(line) - len(strings.TrimLeftFunc(line, unicode.IsSpace)) }
