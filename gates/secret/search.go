package secret

import (
	"cmp"
	"slices"
	"strings"

	"gitgm/prd/lazy"
)

// span is where a secret is in a text.
type span struct {
	start, end int
	kind       string
}

// passage is a text under search. Both of its forms have the offsets of the original.
type passage struct {
	text  string // with no escapes
	lower string
	place place
}

// escapes keep their length, so that text inside a JSON string or a URL reads like any other.
var escapes = strings.NewReplacer(
	`\\\"`, `   "`, `\\n`, "  \n", `\\`, `\\`, `\"`, ` "`, `\n`, " \n", `\r`, "  ", `\t`, "  ", "&quot;", `     "`, `:\/\/`, "  ://",
)

func search(text string, where place) []span {
	p := newPassage(text, where)
	return merged(slices.DeleteFunc(append(p.plainSecrets(), p.encodedSecrets()...), p.isFirebaseKey))
}

// isFirebaseKey knows the Google key in a web app's Firebase settings, which every visitor gets.
func (p passage) isFirebaseKey(s span) bool {
	return strings.HasPrefix(p.text[s.start:], "AIza") && strings.Contains(p.text[s.end:min(len(p.text), s.end+tokenReach)], ".firebaseapp.com")
}

// In a lock file a package may be named like a credential, and its checksum follows.
var (
	lockFiles    = []string{".lock", ".sum"}
	checksumLine = lazy.Pattern(`^: [[:xdigit:]]{32,}$`)
)

func searchFile(path, text string) []span {
	spans := slices.Concat(search(text, placeOf(path)), bareSecrets(path, text), listedSecrets(path, text), columnSecrets(path, text))
	if hasAnySuffix(path, lockFiles) {
		spans = slices.DeleteFunc(spans, func(s span) bool { return checksumLine().MatchString(text[max(0, s.start-2):s.end]) })
	}
	return merged(spans)
}

func newPassage(text string, where place) passage {
	if strings.Contains(text, `\`) || strings.Contains(text, "&quot;") {
		text = escapes.Replace(text)
	}
	// strings.ToLower would move offsets.
	lower := []byte(text)
	for i, c := range lower {
		if isUpper(c) {
			lower[i] = c - 'A' + 'a'
		}
	}
	return passage{text: text, lower: string(lower), place: where}
}

// plainSecrets lists the surest kinds first.
func (p passage) plainSecrets() []span {
	return slices.Concat(p.privateKeys(), p.issuedTokens(), p.logins(), p.namedValues(), p.recoveryPhrases())
}

// merged sorts spans, and joins those that overlap.
func merged(spans []span) []span {
	slices.SortStableFunc(spans, func(a, b span) int { return cmp.Compare(a.start, b.start) })
	var joined []span
	for _, s := range spans {
		last := len(joined) - 1
		if last >= 0 && s.start < joined[last].end {
			joined[last].end = max(joined[last].end, s.end)
			continue
		}
		joined = append(joined, s)
	}
	return joined
}

// around widens start and end by up to reach bytes each, within their line.
func (p passage) around(start, end, reach int) (from, to int) {
	from = max(0, start-reach)
	from += strings.LastIndexByte(p.text[from:start], '\n') + 1
	to = min(len(p.text), end+reach)
	lineEnd := strings.IndexByte(p.text[end:to], '\n')
	if lineEnd >= 0 {
		to = end + lineEnd
	}
	return from, to
}

// eachRun visits the unbroken runs of a set's characters that have at least the given length.
func eachRun(text string, set *charSet, length int, visit func(start, end int)) {
	start := 0
	for i := 0; i <= len(text); i++ {
		if i < len(text) && set[text[i]] {
			continue
		}
		if i-start >= length {
			visit(start, i)
		}
		start = i + 1
	}
}
