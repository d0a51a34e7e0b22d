package reach

import "strings"

// wordBreaks end a word, in a shell and in most other languages.
const wordBreaks = " \t\r\n<>|&;()'\"`=,"

// Words splits a command or a script into its words.
func Words(text string) []string {
	// A path in quotes within quotes ends before the backslash.
	text = strings.NewReplacer(`\"`, " ", `\'`, " ").Replace(text)
	return strings.FieldsFunc(text, func(letter rune) bool { return strings.ContainsRune(wordBreaks, letter) })
}

// Mentions reports whether a text holds a name as a word, or as parts of a path.
func Mentions(text, name string) bool {
	spaced := func(text string) string {
		return " " + strings.Join(Words(strings.ReplaceAll(text, "/", " ")), " ") + " "
	}
	return strings.Contains(spaced(text), spaced(name))
}
