package secret

import (
	"crypto/sha256"
	"fmt"
	"io"
	"strings"
)

// Match is a likely secret in a file. It never holds the secret itself.
type Match struct {
	// Kind is such as "a GitHub token" or "a file of credentials".
	Kind string
	// Line is 0 when the name decides, or the file is an archive.
	Line int
}

// Added reports whether a file gains a likely secret, and returns the first. Before is nil for a new file.
// Either reader may be left unread. It is safe for concurrent use.
func Added(path string, before, after io.Reader) (Match, bool, error) {
	if before == nil && IsSecretFile(path) {
		return Match{Kind: credentialFile}, true, nil
	}
	type candidate struct {
		Match
		id valueID
	}
	var candidates []candidate
	isNew := map[valueID]bool{}
	err := searchAll(path, after, func(match Match, value string) bool {
		id := idOf(value)
		if !isNew[id] {
			isNew[id] = true
			candidates = append(candidates, candidate{match, id})
		}
		return before != nil
	})
	if err != nil {
		return Match{}, false, fmt.Errorf("searching %s for secrets: %w", path, err)
	}
	if before != nil && len(candidates) > 0 {
		err := searchAll(path, before, func(_ Match, value string) bool {
			delete(isNew, idOf(value))
			return len(isNew) > 0
		})
		if err != nil {
			return Match{}, false, fmt.Errorf("searching the last version of %s for secrets: %w", path, err)
		}
	}
	for _, c := range candidates {
		if isNew[c.id] {
			return c.Match, true, nil
		}
	}
	return Match{}, false, nil
}

// valueID is the same for a secret that was only moved, indented or given other line endings.
type valueID [sha256.Size]byte

func idOf(value string) valueID {
	return sha256.Sum256([]byte(strings.Join(strings.Fields(value), "")))
}
