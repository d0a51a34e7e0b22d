package report

import (
	"strings"
	"unicode"

	"golang.org/x/text/width"
)

// gap is the space between two columns.
const gap = 2

// Table lines rows up in columns, two spaces apart. Its cells are made Plain.
func Table(rows [][]string) string {
	widths := columnWidths(rows)
	var text strings.Builder
	for _, row := range rows {
		text.WriteString(strings.TrimRight(padded(row, widths), " ") + "\n")
	}
	return text.String()
}

func columnWidths(rows [][]string) (widths []int) {
	for _, row := range rows {
		for i, cell := range row {
			if i == len(widths) {
				widths = append(widths, 0)
			}
			widths[i] = max(widths[i], columns(Plain(cell)))
		}
	}
	return widths
}

func padded(cells []string, widths []int) (line string) {
	for i, cell := range cells {
		cell = Plain(cell)
		line += cell + strings.Repeat(" ", widths[i]-columns(cell)+gap)
	}
	return line
}

// span is the room that columns take, with the gap after each.
func span(widths []int) (total int) {
	for _, width := range widths {
		total += width + gap
	}
	return total
}

// columns is how wide text is on a terminal. Its styles take no room.
func columns(text string) int {
	total := 0
	inStyle := false
	for _, r := range text {
		switch kind := width.LookupRune(r).Kind(); {
		case inStyle || r == '\x1b':
			inStyle = r != 'm'
		case unicode.Is(unicode.Mn, r):
		case kind == width.EastAsianWide, kind == width.EastAsianFullwidth:
			total += 2
		default:
			total++
		}
	}
	return total
}

// Clip cuts a line of a text report to a terminal's width. Its colours take no room.
func Clip(line string, limit int) string {
	used := 0
	fits := 0
	inColor := false
	for i, r := range line {
		if r == '\x1b' || inColor {
			inColor = r != 'm'
			continue
		}
		if used < limit {
			fits = i
		}
		used += columns(string(r))
		if used > limit {
			return line[:fits] + "…"
		}
	}
	return line
}
