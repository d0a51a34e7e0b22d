package prd

import (
	"path"
	"slices"
	"strings"
)

var (
	changelogNames      = []string{"changelog", "change_log", "change-log", "changes", "history", "news", "releases", "release-notes", "release_notes", "releasenotes"}
	changelogExtensions = []string{"", ".md", ".markdown", ".mdx", ".rst", ".txt", ".adoc", ".org"}
)

// IsChangelog reports whether a file's name is that of a changelog, to which any item may add a line.
func IsChangelog(file string) bool {
	name := strings.ToLower(path.Base(file))
	extension := path.Ext(name)
	return slices.Contains(changelogNames, strings.TrimSuffix(name, extension)) && slices.Contains(changelogExtensions, extension)
}
