// Package yamlfault finds the line at which a text stops being YAML.
package yamlfault

import (
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"
)

// maxSearched bounds the size of a text that is parsed again and again.
const maxSearched = 1 << 20

// Find returns the line and the cause of an error from parsing a text. The library often names the line
// where the enclosing block began, so this looks for the shortest run of lines that fails in the same way.
func Find(text string, err error) (line int, cause string) {
	line, cause = split(err)
	lines := strings.SplitAfter(text, "\n")
	low := min(line, len(lines))
	high := len(lines)
	for low < high && len(text) < maxSearched && !IsTooDeep(cause) {
		middle := (low + high) / 2
		var document yaml.Node
		if _, got := split(yaml.Unmarshal([]byte(strings.Join(lines[:middle], "")), &document)); got == cause {
			high = middle
		} else {
			low = middle + 1
		}
	}
	return low, cause
}

// IsTooDeep reports whether a cause is the library's own limit on nesting.
func IsTooDeep(cause string) bool { return strings.Contains(cause, "exceeded max depth") }

func split(err error) (line int, cause string) {
	if err == nil {
		return 0, ""
	}
	cause = strings.TrimPrefix(err.Error(), "yaml: ")
	place, rest, _ := strings.Cut(cause, ": ")
	if line, err := strconv.Atoi(strings.TrimPrefix(place, "line ")); err == nil {
		return line, rest
	}
	return 1, cause
}
