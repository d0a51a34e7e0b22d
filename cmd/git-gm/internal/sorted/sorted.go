// Package sorted joins lists of names.
package sorted

import "slices"

// Union returns the names in any of the lists, sorted, and each once.
func Union(lists ...[]string) []string {
	return slices.Compact(slices.Sorted(slices.Values(slices.Concat(lists...))))
}
