package step

import "strings"

// label starts the line of a report that holds its next step.
const label = "next: "

// Line is the step as the last line of a report.
func (s Step) Line() string { return label + s.String() }

// CutLine parts a line that is already shown into prose, which may be wrapped, and an end that must stay whole to be
// pasted. It only guides line breaks on a terminal.
func CutLine(line string) (prose, whole string) {
	if strings.Contains(line, label) {
		return "", line
	}
	for _, start := range []string{Git().String() + " ", GM().String() + " "} {
		if strings.HasPrefix(line, start) {
			return "", line
		}
		if before, after, found := strings.Cut(line, ": "+start); found {
			return before + ":", start + after
		}
	}
	return line, ""
}

// IsLine reports whether a text is a step's Line.
func IsLine(text string) bool { return strings.HasPrefix(text, label) }
