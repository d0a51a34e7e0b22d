package prd

import (
	"path"
	"slices"
	"strings"

	"gitgm/prd/internal/doc"
)

var (
	// changeWords may label a path, as in "NEW: api/a.go".
	changeWords = []string{"new", "create", "add", "modify", "edit", "update", "change", "delete", "remove"}
	// vagueWords stand in for paths that the author did not know.
	vagueWords = []string{"tbd", "tba", "unknown", "various", "multiple", "many", "all", "etc", "etc.", "?", "???", "...", "…"}
)

// paths gathers the paths under any of the keys, as they are written.
func (r record) paths(keys []string) []string { return r.gather(keys, pathsIn) }

// pathsIn also reads {create: [a.go], modify: [b.go]} and {a.go: why}.
func pathsIn(n *doc.Node) []string {
	if n == nil || n.Kind == doc.Scalar {
		return n.Strings()
	}
	if inner := n.Get("path", "file", "name", "id"); inner != nil {
		return pathsIn(inner)
	}
	var paths []string
	for i, value := range n.Values {
		if n.Kind == doc.Map && (strings.ContainsAny(n.Keys[i].Text, "./*") || slices.Contains(bareFiles, n.Keys[i].Text)) {
			paths = append(paths, n.Keys[i].Text)
		} else {
			paths = append(paths, pathsIn(value)...)
		}
	}
	return paths
}

// cleanPaths drops the remarks and the spelling differences of declared paths.
func cleanPaths(written []string) []string {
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
	return unique(paths)
}

func withoutRemark(name string) string {
	if label, rest, found := strings.Cut(name, ": "); found && slices.Contains(changeWords, doc.Fold(label)) {
		name = rest
	}
	for _, remark := range []string{" (", " [", " #", " - ", " — ", " – ", ": "} {
		before, after, found := strings.Cut(name, remark)
		// "notes (old).txt" is a name, and "a.go (new)" is not.
		if found && (strings.HasSuffix(after, ")") || strings.HasSuffix(after, "]") || hasExtension(before) || strings.HasSuffix(before, "/")) {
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
		whole := hasExtension(word) || strings.HasSuffix(word, "/") || strings.HasSuffix(word, "*") || slices.Contains(bareFiles, word)
		words[i] = word
		if !whole || strings.Count(word, "{") != strings.Count(word, "}") {
			return []string{text}
		}
	}
	return words
}

// isVague reports whether a declared path is only words about paths, such as "TBD" or "all the handlers".
func (it Item) isVague(text string) bool {
	isProse := strings.Contains(text, " ") && !strings.ContainsAny(text, "/*") && !hasExtension(text)
	return !it.folders[text] && (isProse || slices.Contains(vagueWords, strings.ToLower(text)))
}

// readingsOf returns what a declared path may mean from the repository's root.
// An absolute one was written on some machine, so any tail of it may be meant.
func readingsOf(text string) []string {
	if !isOutside(text) {
		return []string{text}
	}
	readings := []string{text}
	for _, tail, more := strings.Cut(text, "/"); more && tail != "" && tail[0] != '*'; _, tail, more = strings.Cut(tail, "/") {
		readings = append(readings, tail)
	}
	return readings
}
