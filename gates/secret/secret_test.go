package secret_test

import (
	"strings"
	"testing"

	"gitgm/gates/secret"
)

func TestSecretsAreFoundAndMasked(t *testing.T) {
	for _, sample := range []struct{ before, value, after string }{
		{"use ", "ghp_" + generated, " for CI"},
		{"", "github_pat_" + generated, ""},
		{"key ", "AKIA" + strings.ToUpper(generated[:16]), "."},
		{"", "sk-ant-" + generated, "\n"},
		{"", "sk_live_" + generated, ""},
		{"", "xoxb-" + generated, ""},
		{"", "eyJ" + generated + ".eyJ" + generated + "." + generated, ""},
		{"a ", privateKey(1, "\n"), " b"},
		{"cut short: ", "-----BEGIN PRIVATE" + " KEY-----\n" + generated, ""},
		{"postgres://app:", "letmein", "@db/app"},
		{"Authorization: Bearer ", generated, ""},
		{"DB_PASSWORD=", "hunter22", " ./run"},
		{"DB_PASSWORD=", "swordfish", ""},
		{`{"api_key": "`, generated, `"}`},
		{"the password is ", "hunter22", ""},
		{"mysql --password ", "hunter22", ""},
		{"mysql -u root -p", "swordfish", " shop"},
		{"curl -u ann:", "swordfish", " https://ci.corp.io"},
		{"redis-cli -a ", "swordfish", " ping"},
		{"the staging password is ", seasonal, ", ask Ops"},
		{"İİ use ", github, "."},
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
		"run it on postgres://postgres:postgres@localhost/app", "Pass 2 of the migration", "Fix auth: oauth2 tokens expire", "Rotate the secret 2031-01-02",
		"tests pass: 128/128", "feat(auth): support argon2id", "the token limit is 200000", "Hash each password with argon2id", "PASS: TestLogin2FA", "Add a --password option",
		"the token *request* is sent first", "Agent-Session: " + hexValue,
	} {
		if kind, found := secret.Find(text); found {
			t.Errorf("%q is taken for %s", text, kind)
		}
	}
}

func FuzzRedact(f *testing.F) {
	for _, leak := range leaks {
		f.Add(leak.path, strings.Replace(leak.text, "§", leak.value, 1))
	}
	f.Fuzz(func(t *testing.T, path, text string) {
		_, found := secret.Find(text)
		if !found && secret.Redact(text) != text {
			t.Errorf("%q holds no secret, and became %q", text, secret.Redact(text))
		}
		if strings.Count(secret.RedactFile(path, text), "\n") != strings.Count(text, "\n") {
			t.Error("lines moved")
		}
		_, found = added(t, path, text, text)
		if found {
			t.Error("an unchanged file has a new secret")
		}
	})
}
