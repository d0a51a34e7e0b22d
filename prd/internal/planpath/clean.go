// Package planpath reads paths as the authors of plans write them: with remarks, several to a line, or in a sentence.
package planpath

import (
	"path"
	"slices"
	"strings"

	"gitgm/prd/internal/doc"
	"gitgm/prd/prose"
)

var (
	// changeWords may label a path, as in "NEW: api/a.go".
	changeWords = []string{"new", "create", "add", "modify", "edit", "update", "change", "delete", "remove"}
	// vagueWords stand in for paths that the author did not know.
	vagueWords = []string{"tbd", "tba", "unknown", "various", "multiple", "many", "all", "etc", "etc.", "?", "???", "...", "…"}
)

// Clean drops the remarks and the spelling differences of declared paths.
func Clean(written []string) []string {
	var paths []string
	for _, text := range written {
		for _, name := range splitPaths(withoutRemark(text)) {
			name = strings.ReplaceAll(strings.Trim(name, "` \t"), `\`, "/")
			if at := strings.IndexAny(name, ":#"); at > 0 && hasExtension(name[:at]) && !strings.Contains(name[at:], "/") {
				name = name[:at] // a line or a symbol in the file
			}
			if name == "" {
				continue
			}
			clean := path.Clean(name)
			if clean == "." {
				clean = "**"
			} else if strings.HasSuffix(name, "/") && clean != "/" {
				clean += "/"
			}
			paths = append(paths, clean)
		}
	}
	return prose.Unique(paths)
}

func withoutRemark(name string) string {
	if label, rest, found := strings.Cut(name, ": "); found && slices.Contains(changeWords, doc.Fold(label)) {
		name = rest
	}
	for _, remark := range []string{" (", " [", " #", " - ", " — ", " – ", ": "} {
		before, after, found := strings.Cut(name, remark)
		// "notes (old).txt" is a name, and "a.go (new)" is not.
		endsInBracket := strings.HasSuffix(after, ")") || strings.HasSuffix(after, "]")
		followsPath := hasExtension(before) || strings.HasSuffix(before, "/")
		if found && (endsInBracket || followsPath) {
			name = before
		}
	}
	return name
}

func hasExtension(name string) bool { return len(path.Ext(strings.TrimRight(name, "`"))) > 1 }

// splitPaths parts "a.go b.go" and "a.go, lib/", and leaves "My Notes/a.md" whole.
func splitPaths(text string) []string {
	words := strings.Fields(text)
	if len(words) < 2 {
		return []string{text}
	}
	words = slices.DeleteFunc(words, func(word string) bool { return slices.Contains([]string{"and", "&", "+", "->", "→"}, word) })
	for i := range words {
		word := strings.Trim(words[i], ",;`")
		isFolder := strings.HasSuffix(word, "/") || strings.HasSuffix(word, "*")
		whole := isFolder || hasExtension(word) || IsBareFile(word)
		words[i] = word
		if !whole || strings.Count(word, "{") != strings.Count(word, "}") {
			return []string{text}
		}
	}
	return words
}

// IsVague reports whether a declared path is only words about paths, such as "TBD" or "all the handlers".
func IsVague(text string) bool {
	isProse := strings.Contains(text, " ") && !strings.ContainsAny(text, "/*") && !hasExtension(text)
	return isProse || slices.Contains(vagueWords, strings.ToLower(text))
}

// Readings returns what a declared path may mean from the repository's root.
// An absolute one was written on some machine, so any tail of it may be meant.
func Readings(text string) []string {
	if !IsOutside(text) {
		return []string{text}
	}
	readings := []string{text}
	for {
		_, text, _ = strings.Cut(text, "/")
		if text == "" || text[0] == '*' {
			return readings
		}
		readings = append(readings, text)
	}
}

// IsOutside reports whether a path is absolute, or leads out of the repository.
func IsOutside(pattern string) bool {
	first, _, _ := strings.Cut(pattern, "/")
	isDrive := len(first) == 2 && first[1] == ':'
	return isDrive || slices.Contains([]string{"", "..", "~"}, first)
}

// bareFiles are files that have no extension.
var bareFiles = []string{"Makefile", "Dockerfile", "Gemfile", "Justfile", ".gitignore", ".gitattributes", ".env"}

// IsBareFile reports whether a name with no extension is known to be that of a file.
func IsBareFile(name string) bool { return slices.Contains(bareFiles, name) }
