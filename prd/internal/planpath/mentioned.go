package planpath

import (
	"path"
	"slices"
	"strings"
	"unicode"
)

// Mentioned returns the paths that a text names. A bare file name may
// lie in any folder.
func Mentioned(text string) []string {
	var paths []string
	for _, word := range strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune("`\"'<>;|=", r) }) {
		word = strings.TrimRight(strings.TrimLeft(word, "(,"), ".,:!?)")
		if strings.HasPrefix(word, "**") && strings.HasSuffix(word, "**") {
			word = strings.Trim(word, "*")
		}
		if strings.Contains(word, "://") || strings.HasPrefix(word, "@") || strings.HasPrefix(word, "/") {
			continue
		}
		word, _, _ = strings.Cut(word, ":") // a line number
		word = strings.ReplaceAll(word, `\`, "/")
		isFile := strings.Contains(sourceExtensions, " "+strings.TrimPrefix(path.Ext(word), ".")+" ") && path.Ext(word) != word ||
			IsBareFile(path.Base(word))
		switch {
		case !strings.Contains(word, "/"):
			if isFile && !slices.Contains(productNames, strings.ToLower(word)) {
				paths = append(paths, "**/"+word)
			}
		case isFile || strings.HasSuffix(word, "/") || strings.Contains(word, "/*"):
			paths = append(paths, word)
		}
	}
	return Clean(paths)
}

// productNames only look like files.
var productNames = []string{"node.js", "next.js", "vue.js", "nuxt.js", "react.js", "express.js", "three.js", "d3.js", "chart.js", "nest.js"}

// sourceExtensions let a bare name, with no folder, count as a path.
const sourceExtensions = " c cc cfg cjs cpp cs css csv dart ex exs gd go gradle graphql h hpp html ini java js json jsx kt lock lua md mjs mod php proto ps1 py rb rs scala scss sh sql svelte swift tf toml ts tsx txt vue xml yaml yml zig "
