package apart

import (
	"slices"
	"strings"

	"gitgm/gates/internal/code/language"
	"gitgm/gates/internal/code/source"
)

// list is a table of words with white space between them.
type list = language.Words

func hasAny(table list, words []string) bool { return slices.ContainsFunc(words, table.Has) }

// foldersOf lists a path's folders in lower case.
func foldersOf(name string) []string {
	folders := strings.Split(strings.ToLower(name), "/")
	return folders[:len(folders)-1]
}

// spells reports whether a file has one of some runs of tokens. A run has spaces between its tokens, and leaves out a string's quotes.
func spells(file *source.File, runs ...string) bool {
	return slices.ContainsFunc(runs, func(run string) bool { return len(placesOf(file, run)) > 0 })
}

// placesOf gives the index of the first token of each such run.
func placesOf(file *source.File, run string) []int {
	want := strings.Fields(run)
	var places []int
	for i := 0; i+len(want) <= len(file.Tokens); i++ {
		if file.Tokens[i].Text == want[0] && slices.EqualFunc(file.Tokens[i:i+len(want)], want, isSpelled) {
			places = append(places, i)
		}
	}
	return places
}

func isSpelled(token source.Token, text string) bool {
	if token.Kind == source.String {
		return source.Unquote(token.Text) == text
	}
	return token.Text == text
}

func imports(file *source.File, prefix string) bool {
	return slices.ContainsFunc(file.Imports, func(imp source.Import) bool { return strings.HasPrefix(imp.Path, prefix) })
}
