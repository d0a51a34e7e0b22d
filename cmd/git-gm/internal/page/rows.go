package page

import (
	"slices"
	"strings"

	"gitgm/gates/phrase"
	"gitgm/gates/secret"
	"gitgm/gitops"
)

const (
	maxRows     = 300 // of one listing
	contextRows = 3   // around a change
	focusRows   = 12  // on each side of a line that a finding names
)

// op says what a row is.
type op string

const (
	kept    op = " "
	added   op = "+"
	removed op = "-"
	gap     op = "gap" // unchanged lines between two changes
	cutOut  op = "cut"
)

// row is a line of a listing.
type row struct {
	Op op `json:"op"`
	// Line is its number in the lane's file. A removed row has that of the line that follows it.
	Line int    `json:"line"`
	Text string `json:"text"`
}

func splitLines(content []byte) []string {
	var lines []string
	for line := range strings.Lines(string(content)) {
		lines = append(lines, strings.TrimSuffix(strings.TrimSuffix(line, "\n"), "\r"))
	}
	return lines
}

// rowsOf makes rows of the lines from first up to, but without, end.
func rowsOf(lines []string, what op, first, end int) []row {
	var rows []row
	for n := first; n < min(end, len(lines)+1); n++ {
		rows = append(rows, row{what, n, lines[n-1]})
	}
	return rows
}

// diffOf makes a unified diff.
func diffOf(path string, before, after []byte) listing {
	var made listing
	oldLines := maskedLines(path, before)
	newLines := maskedLines(path, after)
	hunks := gitops.Hunks(before, after)
	next := 1 // the first line of after that has no row yet
	for i, hunk := range hunks {
		from := max(next, hunk.NewStart-contextRows)
		if i > 0 && from > next {
			made.Rows = append(made.Rows, row{Op: gap, Text: phrase.Count(from-next, "unchanged line")})
		}
		made.Rows = append(made.Rows, rowsOf(newLines, kept, from, hunk.NewStart)...)
		for _, gone := range rowsOf(oldLines, removed, hunk.OldStart, hunk.OldStart+hunk.OldLines) {
			made.Rows = append(made.Rows, row{removed, hunk.NewStart, gone.Text})
		}
		end := hunk.NewStart + hunk.NewLines
		next = end + contextRows
		if i+1 < len(hunks) {
			next = min(next, hunks[i+1].NewStart)
		}
		made.Rows = append(made.Rows, rowsOf(newLines, added, hunk.NewStart, end)...)
		made.Rows = append(made.Rows, rowsOf(newLines, kept, end, next)...)
		made.Added += hunk.NewLines
		made.Removed += hunk.OldLines
	}
	return made
}

// cut keeps maxRows rows: those around the focus lines, then the first. A row stands for each run that is left out.
func cut(rows []row, focus []int) []row {
	if len(rows) <= maxRows {
		return rows
	}
	keep := map[int]bool{}
	keepRun := func(first, end int) {
		for i := max(first, 0); i < min(end, len(rows)) && len(keep) < maxRows; i++ {
			keep[i] = true
		}
	}
	// Many places share the room.
	around := min(focusRows, (maxRows/max(len(focus), 1)-1)/2)
	for _, line := range focus {
		if at := slices.IndexFunc(rows, func(r row) bool { return r.Line >= line && r.Op != removed }); at >= 0 {
			keepRun(at-around, at+around+1)
		}
	}
	keepRun(0, len(rows))
	var shown []row
	left := 0
	for i, r := range rows {
		if keep[i] {
			shown = append(shown, r)
			continue
		}
		left++
		if i+1 == len(rows) || keep[i+1] {
			shown = append(shown, row{Op: cutOut, Text: phrase.Count(left, "line") + " cut"})
			left = 0
		}
	}
	return shown
}

// maskedLines masks the whole file at once, since a secret may be known only by the line above it.
func maskedLines(path string, content []byte) []string {
	return splitLines([]byte(secret.RedactFile(path, string(content))))
}
