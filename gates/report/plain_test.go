package report

import (
	"encoding/json"
	"strings"
	"testing"
	"unicode/utf8"
)

func FuzzTextStaysText(f *testing.F) {
	f.Add("a\x1b[31m\u009b\u202e\x7f`<b>@all\n\xff")
	f.Fuzz(func(t *testing.T, text string) {
		var encoded strings.Builder
		var decoded struct{ Text string }
		if err := Object(&encoded, struct{ Text string }{text}); err != nil {
			t.Fatal(err)
		}
		if err := json.Unmarshal([]byte(encoded.String()), &decoded); err != nil || utf8.ValidString(text) && decoded.Text != text {
			t.Errorf("%q came back as %q: %v", text, decoded.Text, err)
		}
		for _, shown := range []string{Plain(text), MarkdownText(text), MarkdownCode(text), strings.ReplaceAll(encoded.String(), "\n", "")} {
			if strings.ContainsFunc(shown, actsOnTerminal) || !utf8.ValidString(shown) {
				t.Errorf("%q is shown as %q", text, shown)
			}
		}
	})
}
