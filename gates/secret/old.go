package secret

import "bytes"

// AddedKey is covered by AddedToken.
func AddedKey(_, _ []byte) bool { return false }

// MayHoldSecrets is covered by AddedToken.
func MayHoldSecrets(string) bool { return false }

// AddedToken is Added for a caller that has no path.
func AddedToken(before, after []byte) (kind string, found bool) {
	match, found, _ := Added("file", bytes.NewReader(before), bytes.NewReader(after))
	return match.Kind, found
}
