package report

import "strings"

// section is a part of a report that reads the same as text and as Markdown.
type section struct {
	title string
	// rows are the cells of a table, with a first row of headings if headed is set.
	rows   [][]string
	headed bool
	// code marks rows of one cell that are commands.
	code bool
	// more says what was left out.
	more string
}

func (o Options) sectionsText(sections []section) string {
	var parts []string
	for _, s := range sections {
		text, margin := "", ""
		if s.title != "" {
			text, margin = o.wrapped(Plain(s.title), ""), "  "
		}
		inner := Options{Width: max(0, o.Width-len(margin))}
		for line := range strings.Lines(inner.Table(s.rows)) {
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

func sectionsMarkdown(sections []section) string {
	var parts []string
	for _, s := range sections {
		if s.title != "" && len(s.rows) > 0 {
			parts = append(parts, "## "+MarkdownText(s.title)+"\n")
		} else if s.title != "" {
			parts = append(parts, MarkdownText(s.title)+"\n")
		}
		var text string
		for i, row := range s.rows {
			if text += markdownRow(s, row); s.headed && i == 0 {
				text += strings.Repeat("|---", len(row)) + "|\n"
			}
		}
		if text != "" {
			parts = append(parts, text)
		}
		if s.more != "" {
			parts = append(parts, MarkdownText(s.more)+"\n")
		}
	}
	return strings.Join(parts, "\n")
}

func markdownRow(s section, row []string) string {
	if s.code {
		return "- " + MarkdownCode(row[0]) + "\n"
	}
	cells := make([]string, len(row))
	for i, cell := range row {
		// In a table, a bar ends the cell even inside a code span.
		if cells[i] = MarkdownText(cell); s.headed {
			cells[i] = strings.ReplaceAll(strings.ReplaceAll(cells[i], `\|`, "|"), "|", `\|`)
		}
	}
	if s.headed {
		return "| " + strings.Join(cells, " | ") + " |\n"
	}
	return "- " + strings.Join(cells, " · ") + "\n"
}
