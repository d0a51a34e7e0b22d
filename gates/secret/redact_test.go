package secret

import (
	"testing"
)

func FuzzRedact(f *testing.F) {
	f.Add("https://me:" + "x7Kq2mZp9w@example.com password=" + "x7Kq2mZp9wLr4")
	f.Fuzz(func(t *testing.T, text string) {
		if _, found := Find(text); !found && Redact(text) != text {
			t.Errorf("%q holds no secret, and became %q", text, Redact(text))
		}
		Redact(text)
		if _, added := AddedToken([]byte(text), []byte(text)); added || AddedKey([]byte(text), []byte(text)) {
			t.Error("an unchanged file has a new secret")
		}
	})
}
