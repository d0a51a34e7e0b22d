package prd

import (
	"cmp"
	"path"
	"slices"
	"strings"
)

// notPlans are the words that mark a file as one about a plan: 08-PLAN-CHECK.md.
var notPlans = []string{"PLAN", "SUMMARY", "CHECK", "REVIEW", "OUTLINE", "INDEX"}

// gsdStem returns the name of a PLAN or SUMMARY file without that word. It
// takes 03-01-PLAN.md, 03-01-auth-PLAN.md, 03-PLAN-01-auth.md and PLAN.md.
func gsdStem(name, kind string) (string, bool) {
	if !strings.EqualFold(path.Ext(name), ".md") || strings.HasPrefix(name, ".") {
		return "", false
	}
	words := strings.Split(name[:len(name)-len(".md")], "-")
	if last := len(words) - 1; strings.EqualFold(words[last], kind) {
		about := last > 0 && slices.Contains(notPlans, words[last-1])
		return strings.Join(words[:last], "-"), !about
	}
	at := slices.Index(words, kind)
	if at < 0 || numberPrefix(words[at+1]) == "" || slices.Contains(notPlans, words[len(words)-1]) {
		return "", false
	}
	return strings.Join(slices.Delete(words, at, at+1), "-"), true
}

// gsdID takes the phase and the plan's number from a file's stem.
func gsdID(stem, phase string) string {
	words := strings.Split(stem, "-")
	switch {
	case stem == "":
		return phase
	case numberPrefix(words[0]) == "":
		return stem
	case len(words) > 1 && numberPrefix(words[1]) != "":
		return words[0] + "-" + words[1]
	case unpadded(words[0]) != unpadded(phase) || len(words) == 1:
		return phase + "-" + words[0]
	}
	return stem
}

// numberPrefix returns the 02.1 of 02.1-hotfix.
func numberPrefix(name string) string {
	return name[:len(name)-len(strings.TrimLeft(name, "0123456789."))]
}

// unpadded makes 02-01b and 2-1B equal.
func unpadded(id string) string {
	var out []byte
	isDigit := func(i int) bool { return i < len(id) && id[i] >= '0' && id[i] <= '9' }
	leading := true
	for i := range len(id) {
		if leading && id[i] == '0' && isDigit(i+1) {
			continue
		}
		out, leading = append(out, id[i]), !isDigit(i)
	}
	return strings.ToLower(string(out))
}

// compareNumbers puts 2 before 2.1, and that before 10.
func compareNumbers(a, b string) int {
	split := func(id string) []string {
		return strings.FieldsFunc(unpadded(id), func(r rune) bool { return r == '.' || r == '-' })
	}
	return slices.CompareFunc(split(a), split(b), func(x, y string) int {
		return cmp.Or(cmp.Compare(len(numberPrefix(x)), len(numberPrefix(y))), strings.Compare(x, y))
	})
}
