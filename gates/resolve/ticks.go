package resolve

import (
	"strings"

	"gitgm/prd/formats"
	"gitgm/prd/lazy"
)

// box matches the start of a task's line, up to its mark.
var box = lazy.Pattern(`^(\s*(?:[-*+]|\d+[.)])\s+\[).\]`)

// keepTicks merges three texts of a plan in which the sides have only marked different boxes. Agents tick
// their own task, and git takes two ticks on neighbouring lines for a conflict.
func keepTicks(path string, texts versions[string]) (string, error) {
	if !formats.IsPlanFile(path) {
		return "", errEdited
	}
	lines := each(texts, func(text string) []string { return strings.SplitAfter(text, "\n") })
	hasSameLength := len(lines.ours) == len(lines.base) && len(lines.theirs) == len(lines.base)
	if !hasSameLength {
		return "", errEdited
	}
	var merged strings.Builder
	for i, base := range lines.base {
		line, agreed := pick(versions[string]{base, lines.ours[i], lines.theirs[i]})
		if !agreed || line != base && !isMarkedAnew(base, line) {
			return "", errEdited
		}
		merged.WriteString(line)
	}
	return merged.String(), nil
}

// isMarkedAnew reports whether a line is a task's with another mark, and perhaps a remark at its end.
func isMarkedAnew(was, now string) bool {
	unmarked := func(line string) string { return strings.TrimSpace(box().ReplaceAllString(line, "$1]")) }
	return box().MatchString(was) && strings.HasPrefix(unmarked(now), unmarked(was))
}
