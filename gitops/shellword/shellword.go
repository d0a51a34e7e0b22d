// Package shellword makes any text one word of a shell command.
package shellword

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"mvdan.cc/sh/v3/syntax"

	"gitgm/gitops/alnum"
)

// Quote gives the word for a command that is shown, for a user to paste. It holds nothing that acts on a terminal.
func Quote(text string) string {
	// zsh expands a word that starts with "=".
	if text != "" && text[0] != '=' && !strings.ContainsFunc(text, isSpecial) {
		return text
	}
	var word strings.Builder
	for {
		at := strings.IndexFunc(text, isUnprintable)
		if at < 0 {
			break
		}
		if at > 0 {
			word.WriteString(Literal(text[:at]))
		}
		word.WriteString(escaped(text[at]))
		text = text[at+1:]
	}
	if text != "" || word.Len() == 0 {
		word.WriteString(Literal(text))
	}
	return word.String()
}

// Literal gives the word for a script: always in single quotes, which any sh reads. syntax.Quote cannot
// do that. For sh it refuses a line break, and it leaves "!" for an interactive shell to expand.
func Literal(text string) string { return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'" }

// escaped spells one byte. A whole character would be spelled \u202e, which only some shells read, and only in a UTF-8 locale.
func escaped(b byte) string {
	word, err := syntax.Quote(string([]byte{b}), syntax.LangBash)
	if err != nil {
		return "''" // a NUL, which no argument can hold
	}
	return word
}

func isSpecial(r rune) bool {
	return !alnum.Is(r) && !strings.ContainsRune("_-./:@+,=", r)
}

func isUnprintable(r rune) bool { return r == utf8.RuneError || !unicode.IsGraphic(r) }
