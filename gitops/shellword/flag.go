package shellword

import (
	"slices"
	"strings"
)

// HasFlag reports whether a command's arguments have a flag, by one of its letters or by its long name.
func HasFlag(args []string, letters, long string) bool {
	return slices.ContainsFunc(args, func(word string) bool {
		isShort := strings.HasPrefix(word, "-") && !strings.HasPrefix(word, "--")
		return word == long || isShort && strings.ContainsAny(word, letters)
	})
}
