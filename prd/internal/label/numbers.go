package label

import (
	"cmp"
	"slices"
	"strings"
)

// NumberPrefix returns the 02.1 of 02.1-hotfix.
func NumberPrefix(name string) string {
	return name[:len(name)-len(strings.TrimLeft(name, "0123456789."))]
}

// Unpadded makes 02-01b and 2-1B equal.
func Unpadded(id string) string {
	var out []byte
	isDigit := func(i int) bool { return i < len(id) && id[i] >= '0' && id[i] <= '9' }
	leading := true
	for i := range len(id) {
		if leading && id[i] == '0' && isDigit(i+1) {
			continue
		}
		out = append(out, id[i])
		leading = !isDigit(i)
	}
	return strings.ToLower(string(out))
}

// CompareNumbers puts 2 before 2.1, and that before 10.
func CompareNumbers(a, b string) int {
	split := func(id string) []string {
		return strings.FieldsFunc(Unpadded(id), func(r rune) bool { return r == '.' || r == '-' })
	}
	return slices.CompareFunc(split(a), split(b), func(x, y string) int {
		return cmp.Or(cmp.Compare(len(NumberPrefix(x)), len(NumberPrefix(y))), strings.Compare(x, y))
	})
}
