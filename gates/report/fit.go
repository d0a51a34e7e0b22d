package report

import "strings"

// minLastColumn is the narrowest that a table's last column is wrapped to. With less room, each row takes several lines.
const minLastColumn = 20

// Table is the function Table, fitted to the terminal. It breaks lines only between words, and cuts nothing off.
func (o Options) Table(rows [][]string) string {
	widths := columnWidths(rows)
	if o.Width == 0 || len(widths) < 2 || span(widths)-gap <= o.Width {
		return Table(rows)
	}
	margin := span(widths[:len(widths)-1])
	var text strings.Builder
	for _, row := range rows {
		if o.Width-margin < minLastColumn {
			text.WriteString(o.stacked(row))
		} else if len(row) < len(widths) {
			text.WriteString(strings.TrimRight(padded(row, widths), " ") + "\n")
		} else {
			text.WriteString(o.hanging(padded(row[:len(row)-1], widths), Plain(row[len(row)-1]), strings.Repeat(" ", margin)))
		}
	}
	return text.String()
}

// stacked writes a row as its first cell and the others after it, each whole on a line if it can be.
func (o Options) stacked(row []string) string {
	const margin = "    "
	var text, line string
	for _, cell := range row {
		switch cell = strings.TrimSpace(Plain(cell)); {
		case cell == "":
		case line == "":
			line = cell
		case columns(line)+gap+columns(cell) <= o.Width:
			line += "  " + cell
		default:
			lines := strings.TrimSuffix(o.wrapped(cell, margin), "\n")
			last := strings.LastIndex(lines, "\n") + 1
			text, line = text+line+"\n"+lines[:last], lines[last:]
		}
	}
	return text + line + "\n"
}

// wrapped indents a paragraph, and breaks it between words to fit the terminal.
func (o Options) wrapped(paragraph, margin string) string {
	return o.hanging(margin, paragraph, margin)
}

// hanging is wrapped, with another start for the first line.
func (o Options) hanging(start, paragraph, margin string) string {
	if o.Width == 0 {
		return start + paragraph + "\n"
	}
	var text, line string
	for word := range strings.FieldsSeq(paragraph) {
		if line != "" && columns(start+line+" "+word) > o.Width {
			text, start, line = text+start+line+"\n", margin, ""
		}
		line = strings.TrimPrefix(line+" "+word, " ")
	}
	return text + strings.TrimRight(start+line, " ") + "\n"
}
