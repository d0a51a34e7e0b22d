package secret

import (
	"io"
	"strings"
)

// Match is a likely secret in a file. It never holds the secret itself.
type Match struct {
	// Kind is such as "a GitHub token" or "a file of credentials".
	Kind string
	// Line is 0 when the name decides.
	Line int
}

// Added reports whether a file gains a likely secret. Before is nil for a new file.
func Added(path string, before, after io.Reader) (Match, bool, error) {
	if before == nil && IsSecretFile(path) {
		return Match{Kind: "a file of credentials"}, true, nil
	}
	if before == nil {
		before = strings.NewReader("")
	}
	old, err := io.ReadAll(before)
	if err != nil {
		return Match{}, false, err
	}
	content, err := io.ReadAll(after)
	if err != nil {
		return Match{}, false, err
	}
	if AddedKey(old, content) {
		return Match{Kind: "a private key", Line: 1}, true, nil
	}
	isSettings := IsSecretFile(path) || MayHoldSecrets(path)
	for i, line := range strings.Split(string(content), "\n") {
		kind, found := AddedToken(old, []byte(line))
		if !found && isSettings && !strings.Contains(string(old), strings.TrimSpace(line)) {
			kind, found = Find(line)
		}
		if found {
			return Match{Kind: kind, Line: i + 1}, true, nil
		}
	}
	return Match{}, false, nil
}
