package secret

import (
	"encoding/base64"
	"net/url"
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
	eachRun(p.text, base64Chars, shortestEncoded, func(start, end int) {
		// The source map of a bundle repeats its code, with none of the context.
		if strings.HasSuffix(p.text[:start], "base64,") {
			return
		}
		decoded, ok := decodeText(p.text[start:end])
		if ok {
			look(start, end, decoded)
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
