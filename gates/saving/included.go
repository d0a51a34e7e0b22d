package saving

import (
	"path"
	"slices"
	"strconv"
	"strings"
)

// includedTrailer names what a checkpoint took because it was asked to. It outlives a rebase, and covers nothing that an amend adds.
const includedTrailer = "Gm-Included: "

// IncludedTrailers returns the lines for the message of a checkpoint that takes this work.
func IncludedTrailers(work []Work) string {
	var lines []string
	for _, w := range work {
		if w.Included != "" {
			lines = append(lines, includedLine(w.Included))
		}
	}
	slices.Sort(lines)
	return strings.Join(slices.Compact(lines), "")
}

func includedLine(root string) string { return includedTrailer + strconv.Quote(root) + "\n" }

// wasIncluded reports whether a commit's message says that a path, or a folder above it, was asked for.
func wasIncluded(message, root string) bool {
	for name := root; name != "."; name = path.Dir(name) {
		if strings.Contains(message+"\n", "\n"+includedLine(name)) {
			return true
		}
	}
	return false
}
