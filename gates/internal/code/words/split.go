// Package words turns the names and comments of code into search terms, so that
// "parseCfg", "parse_config" and "parsing configuration" all read alike.
package words

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

type class uint8

const (
	other class = iota
	lower
	upper
	digit
)

func classOf(r rune) class {
	switch {
	case 'a' <= r && r <= 'z':
		return lower
	case 'A' <= r && r <= 'Z':
		return upper
	case '0' <= r && r <= '9':
		return digit
	case r < utf8.RuneSelf:
		return other
	case unicode.IsUpper(r):
		return upper
	case unicode.IsLetter(r) || unicode.IsMark(r):
		return lower
	}
	return other
}

// Split cuts identifiers or prose into lower-case words. Digits stay with the
// word before them: "parseHTTPURLs_sha256" gives parse, httpurls, sha256.
func Split(text string) []string {
	var found []string
	each(text, func(word string) { found = append(found, strings.ToLower(word)) })
	return found
}

// each visits the words of text as they are written.
func each(text string, visit func(word string)) {
	start := 0
	before := other
	for i, r := range text {
		now := classOf(r)
		cut := true
		switch {
		case before == other:
		case now == upper:
			cut = before != upper || opensWord(text[i+utf8.RuneLen(r):])
		case now == lower:
			cut = before == digit
		case now == digit:
			cut = false
		}
		if cut {
			if before != other {
				visit(text[start:i])
			}
			start = i
		}
		before = now
	}
	if before != other {
		visit(text[start:])
	}
}

// opensWord tells, from what follows a capital in a run of capitals, whether it
// starts a word, as in "HTTPServer", or ends an acronym, as in "URLs" and "IPv6".
func opensWord(rest string) bool {
	next, size := utf8.DecodeRuneInString(rest)
	if classOf(next) != lower {
		return false
	}
	after, _ := utf8.DecodeRuneInString(rest[size:])
	return next != 's' && next != 'v' || classOf(after) == lower
}
