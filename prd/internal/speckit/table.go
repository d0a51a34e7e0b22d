package speckit

import (
	"slices"
	"strings"

	"gitgm/prd/internal/doc"
	"gitgm/prd/lazy"
)

// boxCell matches a cell that is a box or a tick, and no more.
var boxCell = lazy.Pattern(`^(?:- )?\[([^P]?)\]$|^(✅)(?i: *(?:done|completed?))?$`)

// withRows adds the rows of tables. They are the tasks of a file that has no others,
// and else tell the status of the tasks that have no box.
func (o *outline) withRows(entries []*entry) []*entry {
	hasBox := map[string]bool{}
	for _, e := range entries {
		hasBox[key(e.id)] = hasBox[key(e.id)] || e.box != nil
	}
	onlyRows := len(entries) == 0
	for _, section := range o.sections {
		for _, line := range section.Lines {
			row := readRow(section, line)
			if row == nil {
				continue
			}
			boxed, isGiven := hasBox[key(row.id)]
			if onlyRows && !isGiven || isGiven && !boxed && row.box != nil {
				entries = append(entries, row)
				hasBox[key(row.id)] = row.box != nil
			}
		}
	}
	return entries
}

// readRow returns nil unless a line is a row that starts with an id.
func readRow(parent *doc.Section, line doc.Line) *entry {
	if !strings.HasPrefix(line.Text, "|") {
		return nil
	}
	row := &entry{section: &doc.Section{Line: line.Number, Parent: parent}}
	var cells []string
	for cell := range strings.SplitSeq(line.Text, "|") {
		cell = strings.TrimSpace(cell)
		if match := boxCell().FindStringSubmatch(cell); match != nil {
			row.box = &doc.Box{Line: line.Number, Mark: match[1] + match[2], Section: row.section}
		} else if !slices.Contains([]string{"", "-", "—"}, cell) {
			cells = append(cells, cell)
		}
	}
	row.section.Title = strings.Join(cells, " — ")
	row.title = parseTitle(row.section.Title)
	if row.id == "" {
		return nil
	}
	return row
}
