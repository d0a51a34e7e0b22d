package secret

import "strings"

type charSet [256]bool

// alphanumericAnd returns the ASCII letters and digits, and some more characters.
func alphanumericAnd(more string) *charSet {
	var set charSet
	for i := range set {
		c := byte(i)
		set[i] = isLetter(c) || isDigit(c) || strings.IndexByte(more, c) >= 0
	}
	return &set
}

var (
	alphanumeric = alphanumericAnd("")
	nameChars    = alphanumericAnd("_-.")
	base64Chars  = alphanumericAnd("+/")
	tokenChars   = alphanumericAnd("_-.+/=~")
)

func (s *charSet) holdsAll(text string) bool {
	return count(text, func(c byte) bool { return s[c] }) == len(text)
}

func isUpper(c byte) bool  { return 'A' <= c && c <= 'Z' }
func isLower(c byte) bool  { return 'a' <= c && c <= 'z' }
func isLetter(c byte) bool { return isUpper(c) || isLower(c) }
func isDigit(c byte) bool  { return '0' <= c && c <= '9' }

func count(text string, is func(byte) bool) int {
	n := 0
	for i := range len(text) {
		if is(text[i]) {
			n++
		}
	}
	return n
}

func hasBothCases(text string) bool { return count(text, isUpper) > 0 && count(text, isLower) > 0 }

// pieces splits at punctuation, at digits and where a capital starts a word: "myAPIKey_2" is my, API, Key, 2.
func pieces(text string) []string {
	var all []string
	eachRun(text, alphanumeric, 1, func(start, end int) {
		for i := start + 1; i < end; i++ {
			precedesLower := i+1 < end && isLower(text[i+1])
			startsWord := isUpper(text[i]) && (isLower(text[i-1]) || precedesLower)
			if startsWord || isDigit(text[i]) != isDigit(text[i-1]) {
				all = append(all, text[start:i])
				start = i
			}
		}
		all = append(all, text[start:end])
	})
	return all
}

// wordsOf returns the pieces in lower case.
func wordsOf(text string) []string {
	words := pieces(text)
	for i, word := range words {
		words[i] = strings.ToLower(word)
	}
	return words
}
