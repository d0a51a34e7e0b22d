package shellword_test

import (
	"os/exec"
	"strings"
	"testing"
	"unicode"

	"gitgm/gitops/gittest"
	"gitgm/gitops/shellword"
)

func TestQuote(t *testing.T) {
	for text, want := range map[string]string{
		"": "''", "--format=x": "--format=x", "done": "done", "café": "café", "=y": "'=y'", "a!b": "'a!b'",
		"it's": `'it'\''s'`, "a\nb": `'a'$'\n''b'`, "\xe9": `$'\xe9'`, "a\u3000b": "'a\u3000b'",
	} {
		if got := shellword.Quote(text); got != want {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
}

func FuzzAShellReadsTheTextBack(f *testing.F) {
	for _, seed := range []string{"", "a b", "'", `\'"$x`, "`id`", "~", "*", "a\n", "\x1b[2J", "a\u202eb", "\ufffd", "caf\xe9", "\u0085"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if strings.Contains(text, "\x00") {
			t.Skip("no argument holds a NUL")
		}
		shown := shellword.Quote(text)
		if strings.ContainsFunc(shown, func(r rune) bool { return !unicode.IsGraphic(r) }) {
			t.Errorf("%q cannot be shown", shown)
		}
		for shell, word := range map[string]string{"bash": shown, "sh": shellword.Literal(text)} {
			cmd := exec.Command(gittest.Need(t, shell))
			cmd.Env = []string{"LC_ALL=C"}
			cmd.Stdin = strings.NewReader("printf '<%s>' " + word)
			if got, err := cmd.Output(); err != nil || string(got) != "<"+text+">" {
				t.Errorf("%s reads %s as %q: %v", shell, word, got, err)
			}
		}
	})
}
