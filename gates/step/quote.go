package step

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Quote makes text one word of a shell command that a user can paste.
func Quote(text string) string {
	special := func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("_-./:@+,=", r)
	}
	unprintable := func(r rune) bool { return r == utf8.RuneError || !unicode.IsGraphic(r) }
	switch {
	// zsh expands a word that starts with "=".
	case text != "" && text[0] != '=' && !strings.ContainsFunc(text, special):
		return text
	case !strings.ContainsFunc(text, unprintable):
		return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
	}
	var quoted strings.Builder
	for _, b := range []byte(text) {
		if b < ' ' || b > '~' || b == '\'' || b == '\\' {
			fmt.Fprintf(&quoted, `\%03o`, b)
		} else {
			quoted.WriteByte(b)
		}
	}
	return "$'" + quoted.String() + "'"
}

// QuotePath is Quote for a path, which must not be taken for a flag.
func QuotePath(path string) string { return Quote(Path(path)) }
