// Package secret finds likely credentials in text.
package secret

import (
	"regexp"
	"strings"
	"sync"
	"unicode"
)

// mask stands where Redact took a secret out.
const mask = "[redacted]"

// shapes are the kinds of secret. Where a pattern has a group, only that is the secret.
var shapes = []struct {
	kind, pattern string
	// guess marks a shape that prose has too, so its value must also look like a credential.
	guess bool
}{
	{kind: "a private key", pattern: `(?s)-----BEGIN [A-Z0-9 ]*PRIVATE KEY(?: BLOCK)?-----.*?(?:-----END [A-Z0-9 ]*-----|$)`},
	{kind: "an AWS access key", pattern: `\b(?:AKIA|ASIA)[A-Z0-9]{16}\b`},
	{kind: "a GitHub token", pattern: `\b(?:gh[pousr]_[A-Za-z0-9]{20,}|github_pat_\w{20,})`},
	{kind: "a GitLab token", pattern: `\bglpat-[\w-]{20,}`},
	{kind: "a Slack token", pattern: `\bxox[abeprs]-[A-Za-z0-9-]{10,}|hooks\.slack\.com/services/[A-Za-z0-9/]{20,}`},
	{kind: "a Stripe key", pattern: `\b(?:[sr]k_(?:live|test)|whsec)_[A-Za-z0-9]{16,}`},
	{kind: "a Google API key", pattern: `\bAIza[\w-]{35}`},
	{kind: "a registry token", pattern: `\b(?:npm_[A-Za-z0-9]{36}|hf_[A-Za-z0-9]{30,}|pypi-AgE[\w-]{30,})`},
	{kind: "an API key", pattern: `\bsk-(?:(?:ant|proj)-[\w-]{16,}|[A-Za-z0-9]{20,})|\bSG\.[\w-]{20,}\.[\w-]{20,}`},
	{kind: "a JSON web token", pattern: `\beyJ[\w-]{8,}\.eyJ[\w-]{8,}\.[\w-]*`},
	{kind: "a password in a URL", pattern: `://[^\s/:@]*:([^\s/@$<{*\[][^\s/@]*)@`},
	{kind: "a password or key", pattern: `(?:PASSWORD|PASSWD|SECRET|SECRET_KEY|API_KEY)=["']?(\w[^\s"',;&]{5,})`},
	{kind: "an authorization header", pattern: `(?i)\b(?:bearer|authorization: *(?:basic|token)) +([\w.~+/=-]{12,})`, guess: true},
	{kind: "a password or key", guess: true,
		pattern: `(?i)(?:passw(?:or)?d|passphrase|secret|token|(?:api|access|secret|private)[_ -]?key)(?:["']? *[:=] *| is )["']?([^\s"',;&]{6,})`},
	{kind: "a password or key", pattern: `(?i)--(?:password|token|secret|api-key)[ =]["']?([^\s"']{6,})`, guess: true},
}

var patterns = sync.OnceValue(func() []*regexp.Regexp {
	compiled := make([]*regexp.Regexp, len(shapes))
	for i, shape := range shapes {
		compiled[i] = regexp.MustCompile(shape.pattern)
	}
	return compiled
})

// Find reports whether text holds a likely secret, and names its kind: "a GitHub token".
func Find(text string) (kind string, found bool) {
	for i, shape := range shapes {
		if len(spans(text, i)) > 0 {
			return shape.kind, true
		}
	}
	return "", false
}

// Redact puts "[redacted]" in the place of every likely secret.
func Redact(text string) string {
	for i := range shapes {
		var kept strings.Builder
		end := 0
		for _, span := range spans(text, i) {
			kept.WriteString(text[end:span[0]] + mask)
			end = span[1]
		}
		text = kept.String() + text[end:]
	}
	return text
}

func spans(text string, shape int) [][]int {
	var found [][]int
	for _, match := range patterns()[shape].FindAllStringSubmatchIndex(text, -1) {
		span := match[len(match)-2:]
		if !shapes[shape].guess || looksRandom(text[span[0]:span[1]]) {
			found = append(found, span)
		}
	}
	return found
}

// looksRandom tells a credential from a word, a placeholder, a path or the code that fetches one.
func looksRandom(value string) bool {
	if strings.ContainsAny(value[:1], "$<{[%*./~") || strings.ContainsAny(value, "()") {
		return false
	}
	digits := strings.ContainsFunc(value, unicode.IsDigit)
	if digits && strings.ContainsFunc(value, unicode.IsLetter) {
		// Such as "base64-encoded" and "sha256-hashed".
		return !strings.HasSuffix(strings.TrimRight(value, "."), "ed") || !strings.Contains(value, "-")
	}
	return digits && len(value) >= 8 || len(value) >= 20 && !strings.ContainsAny(value, "._-/")
}
