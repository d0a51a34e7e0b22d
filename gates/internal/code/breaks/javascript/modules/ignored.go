package modules

import (
	"path"
	"slices"
	"strings"

	"gitgm/gates/internal/code/breaks/checker"
	"gitgm/gates/internal/code/paths"

	"github.com/go-git/go-git/v5/plumbing/format/gitignore"
)

// isIgnored reports whether git ignores a module, which a build then writes.
func isIgnored(tree *checker.Tree, name string) bool {
	var patterns []gitignore.Pattern
	for _, folder := range slices.Backward(paths.Upwards(path.Dir(name))) {
		patterns = append(patterns, ignoredIn(tree.File(path.Join(folder, ".gitignore")))...)
	}
	matcher := gitignore.NewMatcher(patterns)
	// Many projects ignore all compiled JavaScript, so it is the source that counts.
	stem := strings.TrimSuffix(name, ".js")
	return slices.ContainsFunc([]string{stem, stem + ".ts", stem + "/index.ts"}, func(candidate string) bool {
		return matcher.Match(strings.Split(candidate, "/"), false)
	})
}

type ignoredKey struct{}

func ignoredIn(file *checker.File) []gitignore.Pattern {
	if file == nil {
		return nil
	}
	return checker.Derive(file, ignoredKey{}, func() []gitignore.Pattern {
		folders := strings.Split(file.Path, "/")
		var patterns []gitignore.Pattern
		for line := range strings.SplitSeq(file.Text, "\n") {
			if strings.TrimSpace(line) != "" && line[0] != '#' {
				patterns = append(patterns, gitignore.ParsePattern(line, folders[:len(folders)-1]))
			}
		}
		return patterns
	})
}
