package ledger

import (
	"encoding/json"
	"testing"
)

func TestWithoutAbsolutePaths(t *testing.T) {
	roots := []string{"/home/ann/my repo", "/home/ann/my repo/inner"}
	for text, want := range map[string]string{
		"/home/ann/my repo/api/x.go:12":           "api/x.go:12",
		"cd /home/ann/my repo && make":            "cd . && make",
		"see /home/ann/my repo/inner/y":           "see y",
		"/home/ann/notes.txt and /tmp/x/y":        ".../notes.txt and .../y",
		`open C:\Users\ann\x.txt`:                 "open .../x.txt",
		"file:///Users/ann/x":                     "file://.../x",
		"--out=/var/log/x -I/usr/include/y":       "--out=.../x -I.../y",
		"GET /api/users, https://x.example/tmp/a": "GET /api/users, https://x.example/tmp/a",
		"app/[id]/home/x ./tmp/x >/dev/null":      "app/[id]/home/x ./tmp/x >/dev/null",
		"app/(shop)/home/page.tsx":                "app/(shop)/home/page.tsx",
	} {
		if got := withoutAbsolutePaths(text, roots); got != want {
			t.Errorf("%q became %q, want %q", text, got, want)
		}
	}
}

type clashing struct {
	Type string `json:"type"`
}

func (clashing) EventType() string { return "clashing" }

func TestABodyCannotOverwriteTheEnvelope(t *testing.T) {
	if _, err := encode(Event{}, clashing{}, func(text string) string { return text }); err == nil {
		t.Error("a body with a key named type was encoded")
	}
}

func FuzzLines(f *testing.F) {
	f.Add(`{"v":1,"id":"a","type":"claim","item":"x"}`)
	f.Add("\"quoted\\\" \n /home/a/b \xff")
	f.Fuzz(func(t *testing.T, text string) {
		whatStands(parseLines([][]byte{[]byte(text)}))
		withoutAbsolutePaths(text, []string{"/r"})

		var want string
		quoted, _ := json.Marshal(text)
		_ = json.Unmarshal(quoted, &want)
		written, err := encode(Event{Version: version, ID: "a", Type: "waiver"}, Waiver{Why: text}, func(text string) string { return text })
		if err != nil {
			return
		}
		line, _ := parseLine(written.JSON)
		if entry, ok := decode[Waiver](line); !ok || entry.Body.Why != want {
			t.Errorf("%q came back as %q", text, entry.Body.Why)
		}
	})
}
