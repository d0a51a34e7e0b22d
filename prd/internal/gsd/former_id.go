package gsd

import (
	"strings"

	"gitgm/prd/internal/label"
)

// formerID is the id that the first release gave a plan, which ledgers still hold. That release read only
// the root's phases, took a folder's first word for its number, and kept no more than two numbers.
func (f *folder) formerID(p planFile) string {
	if f.stream != root || f.isQuick() || strings.Contains(p.inside, "/") {
		return ""
	}
	phase, _, _ := strings.Cut(f.name, "-")
	words := strings.Split(p.stem, "-")
	switch {
	case p.stem == "":
		return phase
	case !isNumber(words[0]):
		return p.stem
	case len(words) > 1 && isNumber(words[1]):
		return words[0] + "-" + words[1]
	case len(words) == 1 || label.Unpadded(words[0]) != label.Unpadded(phase):
		return phase + "-" + words[0]
	}
	return p.stem
}
