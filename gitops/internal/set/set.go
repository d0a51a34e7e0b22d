// Package set makes sets of values.
package set

// Of returns the values as a set.
func Of[T comparable](values []T) map[T]bool {
	set := make(map[T]bool, len(values))
	for _, value := range values {
		set[value] = true
	}
	return set
}
