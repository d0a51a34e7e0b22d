package secret

import (
	"bytes"
	"path"
	"slices"
	"strings"
)

// secretFiles are names that are given to files of credentials.
var secretFiles = []string{
	".env", ".env[._\\-]*", "*.env", "id_rsa", "id_dsa", "id_ecdsa", "id_ed25519", "id_ecdsa_sk", "id_ed25519_sk", "*.p12", "*.pfx",
	"*.jks", "*.keystore", "*.ppk", ".netrc", "_netrc", ".pgpass", ".pypirc", ".git-credentials", ".htpasswd", ".dev.vars",
	"credentials", "credentials.json", "client_secret*.json", "master.key", "*.tfstate", "*.tfstate.backup",
}

// sampleWords mark a file that shows the form of such a one.
var sampleWords = []string{"example", "sample", "template", "tmpl", "tpl", "dist", "defaults", "schema", "enc", "age", "gpg", "md", "ts", "js"}

// IsSecretFile reports whether a slash-separated path is named like a file of credentials.
func IsSecretFile(file string) bool {
	name := strings.ToLower(path.Base(file))
	parts := strings.FieldsFunc(name, func(r rune) bool { return strings.ContainsRune(".-_", r) })
	return !slices.ContainsFunc(parts, func(part string) bool { return slices.Contains(sampleWords, part) }) &&
		matchesAny(secretFiles, name)
}

// settingsFiles are harmless as often as not, so their lines decide.
var settingsFiles = []string{".envrc", ".npmrc", ".yarnrc.yml", "secrets.y*ml", "secrets.json", "secrets.toml", "*.tfvars"}

// MayHoldSecrets reports whether a slash-separated path is named like settings in which people put credentials.
func MayHoldSecrets(file string) bool {
	return matchesAny(settingsFiles, strings.ToLower(path.Base(file)))
}

func matchesAny(patterns []string, name string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool {
		matches, _ := path.Match(pattern, name)
		return matches
	})
}

// issuedMarks start the secrets whose form leaves no doubt. Looking for them is far quicker than Find.
var issuedMarks = []string{
	"AKIA", "ghp_", "gho_", "ghs_", "ghu_", "ghr_", "github_pat_", "glpat-", "xoxb-", "xoxp-", "sk_live_", "rk_live_", "sk-ant-", "sk-proj-", "npm_", "pypi-AgE",
}

// longestToken is how much is read after a mark.
const longestToken = 120

// AddedKey reports whether a file gains a private key.
func AddedKey(before, after []byte) bool { return countKeys(after) > countKeys(before) }

// countKeys counts the headers that a key follows. Code that reads keys has only the header.
func countKeys(content []byte) int {
	count := 0
	for _, header := range []string{"PRIVATE KEY-----", "PRIVATE KEY BLOCK-----"} {
		for _, rest := range bytes.Split(content, []byte(header))[1:] {
			rest = bytes.TrimLeft(bytes.TrimPrefix(bytes.TrimPrefix(rest, []byte(`\r`)), []byte(`\n`)), " \t\r")
			rest = bytes.TrimLeft(rest, " \t\r\n")
			if len(rest) > 0 && (rest[0] >= 'a' && rest[0] <= 'z' || rest[0] >= 'A' && rest[0] <= 'Z') && bytes.Contains(rest, []byte("-----END")) {
				count++
			}
		}
	}
	return count
}

// AddedToken reports whether a file gains a token that a service issued, and names its kind.
func AddedToken(before, after []byte) (kind string, found bool) {
	for _, mark := range issuedMarks {
		for rest := after; ; rest = rest[len(mark):] {
			start := bytes.Index(rest, []byte(mark))
			if start < 0 {
				break
			}
			rest = rest[start:]
			token := rest[:min(len(rest), longestToken)]
			if end := bytes.IndexAny(token, " \t\r\n\"'`,;<"); end >= 0 {
				token = token[:end]
			}
			// A manual's token is a run of one letter, or says that it is an example.
			isSample := bytes.Contains(bytes.ToLower(token), []byte("xxxx")) || bytes.Contains(token, []byte("EXAMPLE"))
			if kind, found := Find(string(token)); found && !isSample && !bytes.Contains(before, token) {
				return kind, true
			}
		}
	}
	return "", false
}
