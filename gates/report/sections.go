package report

import (
	"slices"
	"strconv"
	"strings"
)

// section is a part of a report that reads the same as text and as Markdown.
type section struct {
	title string
	// heads name the columns of a table. Text leaves them out under a title.
	heads []string
	rows  [][]string
	// A section with no heads has rows of one cell: commands if code is set, or else steps to number.
	code bool
	// more says what was left out.
	more string
}

func (o Options) sectionsText(sections []section) string {
	var parts []string
	for _, s := range sections {
		text := ""
		margin := ""
		if s.title != "" {
			text = o.wrapped(Plain(s.title), "")
			margin = "  "
		}
		inner := Options{Width: max(0, o.Width-len(margin))}
		for line := range strings.Lines(inner.sectionRows(s)) {
			text += margin + line
		}
		if s.more != "" {
			text += o.wrapped(o.styled(faint, s.more), margin)
		}
		if text != "" {
			parts = append(parts, text)
		}
	}
	return strings.Join(parts, "\n")
}

func (o Options) sectionRows(s section) string {
	rows := slices.Clone(s.rows)
	switch {
	case s.code:
		return Table(rows) // a command is never wrapped
	case s.heads == nil:
		for i := range rows {
			rows[i] = []string{strconv.Itoa(i + 1), rows[i][0]}
		}
	case s.title == "":
		rows = slices.Insert(rows, 0, strings.Split(strings.ToUpper(strings.Join(s.heads, "\t")), "\t"))
	}
	return o.Table(rows)
}

func sectionsMarkdown(sections []section) string {
	var parts []string
	for _, s := range sections {
		if s.title != "" && len(s.rows) > 0 {
			parts = append(parts, "## "+MarkdownText(s.title)+"\n")
		} else if s.title != "" {
			parts = append(parts, MarkdownText(s.title)+"\n")
		}
		if len(s.rows) > 0 {
			parts = append(parts, markdownRows(s))
		}
		if s.more != "" {
			parts = append(parts, MarkdownText(s.more)+"\n")
		}
	}
	return strings.Join(parts, "\n")
}

func markdownRows(s section) string {
	var text strings.Builder
	if s.heads != nil {
		text.WriteString(markdownRow(s.heads) + strings.Repeat("|---", len(s.heads)) + "|\n")
	}
	for i, row := range s.rows {
		switch {
		case s.code:
			text.WriteString("- " + MarkdownCode(row[0]) + "\n")
		case s.heads == nil:
			text.WriteString(strconv.Itoa(i+1) + ". " + MarkdownCode(row[0]) + "\n")
		default:
			text.WriteString(markdownRow(row))
		}
	}
	return text.String()
}

func markdownRow(row []string) string {
	cells := make([]string, len(row))
	for i, cell := range row {
		// In a table, a bar ends the cell even inside a code span.
		cells[i] = strings.ReplaceAll(strings.ReplaceAll(MarkdownText(cell), `\|`, "|"), "|", `\|`)
	}
	return "| " + strings.Join(cells, " | ") + " |\n"
}
