package speckit

import (
	"slices"
	"strings"

	"gitgm/prd/internal/doc"
	"gitgm/prd/lazy"
)

// boxCell matches a cell that is a box or a tick, and no more.
var boxCell = lazy.Pattern(`^(?:- )?\[([^P]?)\]$|^(✅)(?i: *(?:done|completed?))?$`)

// withLines adds what other lines say: the rows of tables, and lines of prose that start with an id.
// Those are tasks if the file has no others, or if a box opens the line. A row also tells the status of a task that has no box.
func (o *outline) withLines(entries []*entry) []*entry {
	hasBox := map[string]bool{}
	for _, e := range entries {
		hasBox[key(e.id)] = hasBox[key(e.id)] || e.box != nil
	}
	hasTasks := len(entries) > 0
	var statuses []*entry
	for _, section := range o.sections {
		for _, line := range section.Lines {
			e := readLine(section, line)
			boxed, isGiven := hasBox[key(e.id)]
			switch {
			case e.id == "":
				continue
			case !isGiven && (!hasTasks || boxCell().MatchString(e.lead)):
				entries = append(entries, e)
			case isGiven && !boxed && e.box != nil:
				statuses = append(statuses, e)
			default:
				continue
			}
			hasBox[key(e.id)] = e.box != nil
		}
	}
	slices.SortFunc(entries, func(a, b *entry) int { return a.section.Line - b.section.Line })
	return append(entries, statuses...)
}

func readLine(parent *doc.Section, line doc.Line) *entry {
	if parent.Kind == doc.Checkbox {
		parent = parent.Parent // it stands right under a task
	}
	e := &entry{section: &doc.Section{Line: line.Number, Parent: parent, Title: strings.TrimLeft(line.Text, ">- ")}}
	if strings.HasPrefix(line.Text, "|") {
		e.readRow(line.Text)
	}
	e.title = parseTitle(e.section.Title)
	return e
}

// readRow takes a box from its cell, and joins the other cells.
func (e *entry) readRow(row string) {
	var cells []string
	for cell := range strings.SplitSeq(row, "|") {
		cell = strings.TrimSpace(cell)
		if match := boxCell().FindStringSubmatch(cell); match != nil {
			e.box = &doc.Box{Line: e.section.Line, Mark: match[1] + match[2], Section: e.section}
		} else if !slices.Contains([]string{"", "-", "—"}, cell) {
			cells = append(cells, cell)
		}
	}
	e.section.Title = strings.Join(cells, " — ")
}
