// Package phrase spells counts and lists for messages.
package phrase

import (
	"fmt"
	"strings"
)

// Count spells a number of things: "1 file", "2 files".
func Count(n int, noun string) string {
	switch {
	case n == 1:
	case strings.HasSuffix(noun, "ch"), strings.HasSuffix(noun, "sh"):
		noun += "es"
	default:
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}

// Some names the first few of a list, and counts the rest.
func Some(names []string) string { return AtMost(3, names) }

// AtMost lists a few names, and counts the rest.
func AtMost(few int, names []string) string {
	if len(names) <= few {
		return strings.Join(names, ", ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(names[:few], ", "), len(names)-few)
}
