package secret

import (
	"encoding/base64"
	"net/url"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

const shortestEncoded = 24

var percentChars = alphanumericAnd("%_-.+~")

// encodedSecrets looks one level into base64 and percent encoding, as in Kubernetes secrets and recorded traffic.
func (p passage) encodedSecrets() []span {
	var spans []span
	look := func(start, end int, decoded string) {
		inner := newPassage(decoded, p.place).plainSecrets()
		if len(inner) > 0 {
			spans = append(spans, span{start, end, inner[0].kind})
		}
	}
	done := 0
	eachRun(p.text, base64Chars, shortestEncoded, func(start, end int) {
		// The source map of a bundle repeats its code, with none of the context.
		if start < done || strings.HasSuffix(p.text[:start], "base64,") {
			return
		}
		decoded, ok := decodeText(p.text[start:end])
		if ok {
			decoded, done = p.withWrappedLines(decoded, start, end)
			look(start, done, decoded)
		}
	})
	if !strings.Contains(p.lower, "%3") {
		return spans
	}
	eachRun(p.text, percentChars, shortestEncoded, func(start, end int) {
		decoded, err := url.QueryUnescape(p.text[start:end])
		if err == nil && len(decoded) < end-start {
			look(start, end, decoded)
		}
	})
	return spans
}

// wrapWidths are those at which openssl and the base64 command break their lines.
var wrapWidths = []int{64, 76}

// withWrappedLines adds the lines that continue the base64 at text[start:end], and returns where they end.
func (p passage) withWrappedLines(decoded string, start, end int) (string, int) {
	parts := []string{decoded}
	for slices.Contains(wrapWidths, end-start) && strings.HasPrefix(p.text[end:], "\n") {
		line, _, _ := strings.Cut(p.text[end+1:], "\n")
		next := strings.TrimLeft(line, " ")
		more, ok := decodeText(next)
		if !ok || next == "" {
			break
		}
		parts = append(parts, more)
		end += 1 + len(line)
		start = end - len(next)
	}
	return strings.Join(parts, ""), end
}

// decodeText decodes base64 that stands for text.
func decodeText(encoded string) (string, bool) {
	decoded, err := base64.RawStdEncoding.DecodeString(strings.TrimRight(encoded, "="))
	if err != nil || !isText(string(decoded)) {
		return "", false
	}
	return string(decoded), true
}

func isText(text string) bool {
	return utf8.ValidString(text) && !strings.ContainsFunc(text, func(r rune) bool { return unicode.IsControl(r) && !unicode.IsSpace(r) })
}
