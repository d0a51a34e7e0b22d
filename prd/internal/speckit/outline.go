package speckit

import (
	"slices"
	"strings"
	"unicode"

	"gitgm/prd/internal/doc"
	"gitgm/prd/lazy"
)

// entry is one place where the file gives a task: a box, a heading, a bullet or another line.
type entry struct {
	title
	section *doc.Section
	// box is nil unless it has one.
	box       *doc.Box
	isHeading bool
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
	list := doc.ReadTaskList(text)
	o := &outline{lines: strings.Split(text, "\n"), sections: list.Sections, starts: map[int]bool{}, levels: map[int]int{}}
	boxOf := make(map[*doc.Section]*doc.Box, len(list.Boxes))
	for i, box := range list.Boxes {
		if box.Mark != "P" { // a legend, or an example of parallel tasks
			boxOf[box.Section] = &list.Boxes[i].Box
		}
	}
	var candidates []*entry
	for _, section := range o.sections[1:] {
		line := strings.TrimSpace(o.lines[section.Line-1])
		level := len(line) - len(strings.TrimLeft(line, "#"))
		if level > 0 {
			o.levels[section.Line] = level
		}
		e := &entry{title: parseTitle(section.Title), section: section, box: boxOf[section], isHeading: level > 0}
		if e.box == nil && section.Kind == doc.Checkbox {
			e.parallel = true // "- [P] T001"
		}
		if e.id != "" || e.box != nil {
			candidates = append(candidates, e)
		}
	}
	o.entries = o.withLines(o.tasksAmong(candidates))
	for _, e := range o.entries {
		o.starts[e.section.Line] = true
	}
	for _, e := range o.entries {
		e.body = o.bodyOf(e)
	}
	return o
}

// isSure reports whether an entry is a task wherever it stands.
// A box in a comment is not, or an old draft would take the id of the task that replaced it.
func (e *entry) isSure() bool {
	return e.id != "" && (e.box != nil && !e.box.CommentedOut || e.isHeading)
}

// tasksAmong keeps a box with no id, or an id with no box, only in a list of tasks. Elsewhere the first is
// a step or a check of the file, and the second speaks of a task. In a file with no sure task, any new id is one.
func (o *outline) tasksAmong(candidates []*entry) []*entry {
	type list struct {
		number int
		parent *doc.Section
	}
	lists := make([]list, len(candidates))
	ofTasks := map[list]bool{}
	given := map[string]bool{}
	number := 0
	for i, e := range candidates {
		if i > 0 && !o.inOneList(candidates[i-1], e) {
			number++
		}
		lists[i] = list{number, e.section.Parent}
		if e.isSure() {
			given[key(e.id)] = true
			ofTasks[lists[i]] = ofTasks[lists[i]] || e.box != nil && e.section.Parent.Kind != doc.Checkbox
		}
	}
	hasSure := len(given) > 0
	var kept []*entry
	for i, e := range candidates {
		isNew := e.id != "" && !given[key(e.id)]
		isAdded := ofTasks[lists[i]] && (e.id == "" || isNew)
		if e.isSure() || isAdded || isNew && (e.box != nil || !hasSure) {
			kept = append(kept, e)
			given[key(e.id)] = true
		}
	}
	return kept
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
	for above := e.section.Parent; above.Parent != nil; above = above.Parent {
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
