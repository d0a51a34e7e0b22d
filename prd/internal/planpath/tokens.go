package planpath

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// token is a word, something that may be a path, or one sign.
type token struct {
	text string
	// span counts the line's code spans from 1, and is 0 outside them.
	span int
	// next is the character right after it, or 0.
	next rune
}

// escapes are those that a formatter of Markdown puts into a path.
var escapes = strings.NewReplacer(`\_`, "_", `\*`, "*", `\[`, "[", `\]`, "]", `\(`, "(", `\)`, ")")

// tokensOf cuts up a line. It leaves out URLs.
func tokensOf(line string) []token {
	var tokens []token
	pieces := strings.Split(escapes.Replace(line), "`")
	for i, piece := range pieces {
		span := 0
		if i%2 == 1 && i < len(pieces)-1 {
			span = (i + 1) / 2
		}
		tokens = appendTokens(tokens, piece, span)
	}
	return tokens
}

func appendTokens(tokens []token, text string, span int) []token {
	for {
		text = strings.TrimLeftFunc(text, unicode.IsSpace)
		if text == "" {
			return tokens
		}
		end := tokenEnd(text, span > 0)
		if strings.HasPrefix(text[end:], "://") {
			text = strings.TrimLeftFunc(text[end:], func(r rune) bool { return r > ' ' && r < utf8.RuneSelf && r != ')' })
			continue
		}
		t := token{text: text[:end], span: span}
		text = text[end:]
		if text != "" {
			t.next, _ = utf8.DecodeRuneInString(text)
		}
		// The stop that ends a sentence is a token of its own.
		word := strings.TrimRight(t.text, ".")
		if word != "" && word != t.text && !strings.HasSuffix(word, "/") || strings.HasSuffix(t.text, "/.") {
			tokens = append(tokens, token{text: word, span: span, next: '.'})
			t.text = "."
		}
		tokens = append(tokens, t)
	}
}

// tokenEnd returns the length of the token that a text starts with.
func tokenEnd(text string, inSpan bool) int {
	end := 0
	if len(text) > 2 && text[1] == ':' && (text[2] == '\\' || text[2] == '/') {
		end = 2 // a drive
	}
	for end < len(text) {
		size := partSize(text[:end], text[end:], inSpan)
		if size == 0 {
			break
		}
		end += size
	}
	if end > 0 {
		return end
	}
	_, size := utf8.DecodeRuneInString(text)
	return max(size, unspacedSize(text))
}

// partSize returns how much of rest carries on a path that starts with start, or 0.
func partSize(start, rest string, inSpan bool) int {
	r, size := utf8.DecodeRuneInString(rest)
	opensName := start == "" || strings.HasSuffix(start, "/")
	switch {
	case isUnspaced(r):
		// These scripts put no space between a path and the sentence.
		size = unspacedSize(rest)
		after := rest[size:]
		endsName := len(after) > 1 && after[0] == '.' && unicode.IsLower(rune(after[1]))
		if inSpan || start != "" && (endsName || opensName && strings.HasPrefix(after, "/")) {
			return size
		}
		return 0
	case unicode.IsLetter(r), unicode.IsDigit(r), unicode.IsMark(r), strings.ContainsRune(`._-/\*@~$…`, r):
		return size
	case r == '+' && opensName, r == ':' && strings.HasSuffix(start, "/") && len(rest) > 1 && unicode.IsLower(rune(rest[1])): // +page.ts, users/:id
		return size
	}
	return bracketSize(start, rest)
}

// isUnspaced picks the letters of Chinese, Japanese and Korean.
func isUnspaced(r rune) bool {
	return r >= 0x1100 && (r == 'ー' || unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul))
}

func unspacedSize(text string) int { return len(text) - len(strings.TrimLeftFunc(text, isUnspaced)) }

var closers = map[byte]byte{'(': ')', '[': ']', '{': '}', '<': '>'}

// bracketSize returns the length of the brackets that rest starts with, if they are part of a path, as in app/(auth)/[id]/{a,b}.ts.
func bracketSize(start, rest string) int {
	const longest = 160
	closer, isBracket := closers[rest[0]]
	if !isBracket {
		return 0
	}
	end := strings.IndexByte(rest[:min(len(rest), longest)], closer) + 1
	if end == 0 {
		return 0
	}
	if strings.HasPrefix(rest, "[[") && strings.HasPrefix(rest[end:], "]") {
		end++
	}
	inside := strings.ReplaceAll(rest[:end], ", ", ",")
	after := rest[end:]
	if strings.ContainsAny(inside, " \t") || closer != '}' && strings.Contains(inside, "/") {
		return 0
	}
	beforeSlash := strings.HasPrefix(after, "/")
	beforeExtension := len(after) > 1 && after[0] == '.' && unicode.IsLower(rune(after[1]))
	afterSlash := strings.HasSuffix(start, "/")
	var isPart bool
	switch closer {
	case ')':
		isPart = afterSlash || start == "" && beforeSlash
	case '}':
		isPart = start != "" || beforeSlash || beforeExtension
	default:
		isInName := start != "" && (strings.HasPrefix(after, "_") || strings.HasPrefix(after, "-"))
		isPart = afterSlash || beforeSlash || beforeExtension || isInName
	}
	if !isPart {
		return 0
	}
	return end
}
