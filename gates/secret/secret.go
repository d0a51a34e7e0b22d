// Package secret finds likely credentials in text and files. docs/checkpoint.md says what counts as one.
package secret

import (
	"strings"

	"gitgm/gates/internal/jsontext"
)

// mask stands where a secret was taken out.
const mask = "[redacted]"

// Find reports whether text holds a likely secret, and names its kind: "a GitHub token".
func Find(text string) (kind string, found bool) {
	spans := search(text, inMessage)
	if len(spans) == 0 {
		return "", false
	}
	return spans[0].kind, true
}

// Redact puts "[redacted]" in the place of every likely secret.
func Redact(text string) string {
	return replace(text, search(text, inMessage), func(string) string { return mask })
}

// RedactJSON is Redact for each string of well-formed JSON. With no secret, the JSON keeps its bytes.
func RedactJSON(data []byte) (masked []byte, changed bool) {
	masked = jsontext.MapStrings(data, func(value string) string {
		redacted := Redact(value)
		changed = changed || redacted != value
		return redacted
	})
	if !changed {
		return data, false
	}
	return masked, true
}

// RedactFile is Redact for the content of a file. Every line keeps its number.
func RedactFile(path, content string) string {
	spans := merged(append(search(content, inMessage), searchFile(path, content)...))
	return replace(content, spans, func(value string) string {
		return mask + strings.Repeat("\n"+mask, strings.Count(value, "\n"))
	})
}

func replace(text string, spans []span, with func(value string) string) string {
	if len(spans) == 0 {
		return text
	}
	var kept strings.Builder
	end := 0
	for _, s := range spans {
		kept.WriteString(text[end:s.start])
		kept.WriteString(with(text[s.start:s.end]))
		end = s.end
	}
	return kept.String() + text[end:]
}
