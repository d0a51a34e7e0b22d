package scan

import (
	"testing"
)

func FuzzQuery(f *testing.F) {
	f.Add("parse the HTTPDuration_2")
	f.Fuzz(func(t *testing.T, text string) {
		if q, err := ParseQuery(text); err == nil && (len(q) < 2 || len(q) > maxWords || q.key() == "") {
			t.Errorf("%q became %q", text, q.words())
		}
	})
}
