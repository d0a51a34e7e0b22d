package words

import "slices"

// Share reports whether two short lists have a word in common.
func Share(some, others []string) bool {
	return slices.ContainsFunc(some, func(word string) bool { return slices.Contains(others, word) })
}
