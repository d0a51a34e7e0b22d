package apart

import (
	"slices"
	"strings"

	"gitgm/gates/internal/code/shape"
	"gitgm/gates/internal/code/source"
)

// silencesLinter reports whether another tool is told to pass the function as a duplicate.
func silencesLinter(fn shape.Function) bool {
	isAnnotation := func(token source.Token) bool {
		return token.Kind == source.String && lintAnnotations.Has(source.Unquote(token.Text))
	}
	if slices.ContainsFunc(fn.File.Head(fn.Function), isAnnotation) {
		return true
	}
	isOpen := make([]bool, len(lintRegions))
	for _, c := range fn.File.Comments {
		if int(c.Line) > fn.EndLine {
			break
		}
		text := strings.ToLower(strings.ReplaceAll(c.Text, " ", ""))
		isOwn := int(c.Next) >= fn.Start && !trailsCode(fn.File, c) || int(c.Next) > fn.Start
		if isOwn && isLintMark(text) {
			return true
		}
		if int(c.Next) > fn.Start || trailsCode(fn.File, c) {
			continue
		}
		for i, region := range lintRegions {
			isOpen[i] = (isOpen[i] || strings.Contains(text, region.start)) && !strings.Contains(text, region.end)
		}
	}
	return slices.Contains(isOpen, true)
}

func isLintMark(text string) bool {
	if _, linters, found := strings.Cut(text, "nolint:"); found {
		linters, _, _ = strings.Cut(linters, "//")
		return slices.Contains(strings.Split(linters, ","), "dupl")
	}
	return !strings.Contains(text, "enable") && slices.ContainsFunc(lintMarks, func(mark string) bool { return strings.Contains(text, mark) })
}
