package brief

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func TestSortDecisions(t *testing.T) {
	for want, texts := range map[string][]string{
		"{[Use JWT: it is there] [] []}": {"Use JWT: it is there"},
		"{[c] [a] [b]}":                  {"Discretion: a", "deferred: b", "c"},
		"{[a b] [c] [d]}":                {"locked: a\nb\ndiscretion: c\ndeferred: d"},
		"{[a c] [b] []}":                 {"## Decisions\r\n- a\r\n### Claude's Discretion\r\n#### Names\r\n- b\r\n### Deferring nothing\r\n- c", "## Deferred\nNone — all is in scope"},
	} {
		if got := fmt.Sprint(sortDecisions(texts)); got != want {
			t.Errorf("%q: got %s, want %s", texts, got, want)
		}
	}
}

func FuzzDecisions(f *testing.F) {
	f.Add("## Deferred ideas\n- a\n  b\n# Other\n**Locked:** c\nClaude's discretion: d\n")
	f.Fuzz(func(t *testing.T, text string) {
		sorted := sortDecisions([]string{text})
		for _, decision := range slices.Concat(sorted.Locked, sorted.Discretion, sorted.Deferred) {
			if first, _, _ := strings.Cut(decision, "\n"); first == "" || !strings.Contains(text, first) {
				t.Errorf("the text has no decision %q", decision)
			}
		}
	})
}
