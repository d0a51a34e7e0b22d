package secret_test

import (
	"strings"
	"testing"

	"gitgm/gates/secret"
)

// The samples are put together here, so that no scanner takes this file for a leak.
var random = strings.Repeat("a1B2", 9)

func TestSecretsAreFoundAndMasked(t *testing.T) {
	for _, sample := range []struct{ before, value, after string }{
		{"use ", "ghp_" + random, " for CI"},
		{"", "github_pat_" + random, ""},
		{"key ", "AKIA" + strings.ToUpper(random[:16]), "."},
		{"", "sk-ant-" + random, "\n"},
		{"", "sk_live_" + random, ""},
		{"", "xoxb-" + random, ""},
		{"", "eyJ" + random + ".eyJ" + random + "." + random, ""},
		{"a ", "-----BEGIN RSA PRIVATE" + " KEY-----\nabc\n-----END RSA PRIVATE KEY-----", " b"},
		{"cut short: ", "-----BEGIN PRIVATE" + " KEY-----\nabc", ""},
		{"postgres://app:", "letmein", "@db/app"},
		{"Authorization: Bearer ", random, ""},
		{"DB_PASSWORD=", "hunter22", " ./run"},
		{"DB_PASSWORD=", "swordfish", ""},
		{`{"api_key": "`, random, `"}`},
		{"the password is ", "hunter22", ""},
		{"mysql --password ", "hunter22", ""},
	} {
		text := sample.before + sample.value + sample.after
		if _, found := secret.Find(text); !found {
			t.Errorf("nothing found in %q", text)
		}
		if got := secret.Redact(text); got != sample.before+"[redacted]"+sample.after {
			t.Errorf("Redact(%q) = %q", text, got)
		}
	}
}

func TestTalkOfSecretsIsLeftAlone(t *testing.T) {
	for _, text := range []string{
		"the password is hashed with bcrypt", "the token is base64-encoded", "token: required", "PASSWORD=$DB_PASSWORD",
		"api_key = os.Getenv(\"KEY1\")", "secret: <your-secret-1>", "https://example.com:8080/a@b", "git@example.com:a/b.git",
		"postgres://app:${PASSWORD}@db", "internal/task-runner-with-a-long-name.go", "use bearer authentication",
		"commit 5a6ecbd0c1a8e843b1b92b387a431a046e8cfbbc", "password=[redacted]",
	} {
		if kind, found := secret.Find(text); found {
			t.Errorf("%q is taken for %s", text, kind)
		}
	}
}
