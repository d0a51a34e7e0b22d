package apart

import (
	"slices"
	"strings"

	"gitgm/gates/internal/code/paths"
	"gitgm/gates/internal/code/source"
	"gitgm/gates/internal/code/words"
)

const (
	// forwardVerbs and backwardVerbs start a step's name where all migrations share one package, as in Go.
	forwardVerbs  list = "up upgrade migrate"
	backwardVerbs list = "down downgrade rollback"
)

// declaresOwnStep reports whether a file has a step that is named for it, as Up0007 or upTitles is for 0007_titles.go.
func declaresOwnStep(name string, file *source.File, verbs list) bool {
	stem := strings.Join(words.Split(paths.Stem(name)), "")
	title := strings.TrimLeft(stem, digits)
	return slices.ContainsFunc(file.Functions, func(fn source.Function) bool {
		parts := words.Split(fn.Name)
		if len(parts) == 0 {
			return false
		}
		verb := strings.TrimRight(parts[0], digits)
		rest := strings.TrimPrefix(strings.Join(parts, ""), verb)
		if !verbs.Has(verb) || rest == "" {
			return false
		}
		return strings.Contains(stem, rest) || title != "" && strings.Contains(rest, title)
	})
}
