package report

import (
	"strings"

	"gitgm/gates/step"
)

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

// stacked writes a row's cells one after the other, each whole on a line if it can be. Empty cells at its start indent it.
func (o Options) stacked(row []string) string {
	var cells []string
	start := ""
	for _, cell := range row {
		cell = strings.TrimSpace(Plain(cell))
		if cell != "" {
			cells = append(cells, cell)
		} else if len(cells) == 0 {
			start = "  "
		}
	}
	return o.flowed(start, cells, "  ", start+"    ")
}

// flowed joins parts, and breaks the line between them where it can. They may be styled.
func (o Options) flowed(start string, parts []string, joint, margin string) string {
	text := ""
	line := start
	for i, part := range parts {
		if i > 0 && (o.Width == 0 || columns(line+joint+part) <= o.Width) {
			line += joint + part
			continue
		}
		if i > 0 {
			text += strings.TrimRight(line, " ") + "\n"
			start = margin
		}
		padding := part[len(strings.TrimRight(part, " ")):]
		lines := strings.TrimSuffix(o.hanging(start, part, margin), "\n") + padding
		last := strings.LastIndex(lines, "\n") + 1
		text += lines[:last]
		line = lines[last:]
	}
	return text + line + "\n"
}

// Prose is the function Lines, with each line broken between words to fit the terminal.
func (o Options) Prose(lines ...string) (text string) {
	for _, line := range lines {
		text += o.wrapped(Plain(line), "")
	}
	return text
}

// Fit breaks the lines of a finished text that are too wide for the terminal, and keeps their indentation.
// A command that ends a line stays whole, so that it can be pasted.
func (o Options) Fit(text string) string {
	if o.Width == 0 {
		return text
	}
	var fitted strings.Builder
	for line := range strings.Lines(text) {
		words := strings.TrimSpace(line)
		margin := line[:len(line)-len(strings.TrimLeft(line, " "))]
		prose, command := step.CutLine(words)
		switch {
		case columns(margin+words) <= o.Width, prose == "":
			fitted.WriteString(line)
		case command != "":
			fitted.WriteString(o.wrapped(prose, margin) + margin + "  " + command + "\n")
		default:
			fitted.WriteString(o.wrapped(words, margin))
		}
	}
	return fitted.String()
}

// wrapped indents a paragraph, and breaks it between words to fit the terminal.
func (o Options) wrapped(paragraph, margin string) string {
	return o.hanging(margin, paragraph, margin)
}

// hanging is wrapped, with another start for the first line.
func (o Options) hanging(start, paragraph, margin string) string {
	// A next step is never wrapped, so that it can be pasted.
	if o.Width == 0 || columns(start+paragraph) <= o.Width || step.IsLine(paragraph) {
		return strings.TrimRight(start+paragraph, " ") + "\n"
	}
	// Nor is a command parted from the program's name.
	const glue = "\x00"
	var text, line string
	for word := range strings.FieldsSeq(strings.ReplaceAll(paragraph, "git gm ", "git"+glue+"gm"+glue)) {
		word = strings.ReplaceAll(word, glue, " ")
		if line != "" && columns(start+line+" "+word) > o.Width {
			text += start + line + "\n"
			start = margin
			line = ""
		}
		line = strings.TrimPrefix(line+" "+word, " ")
	}
	return text + strings.TrimRight(start+line, " ") + "\n"
}
