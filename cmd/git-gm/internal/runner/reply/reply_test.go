package reply

import (
	"slices"
	"strings"
	"testing"
)

func read(parts ...string) Reply {
	var r Reader
	for _, part := range parts {
		_, _ = r.Write([]byte(part))
	}
	return r.Reply()
}

func TestKinds(t *testing.T) {
	for output, want := range map[string]Kind{
		"## PLAN COMPLETE":                                      Complete,
		"\uFEFF## COMPLETE\r\n":                                 Complete,
		"\x1b[1m## **TASK COMPLETE** ✅\x1b[0m\n":                Complete,
		"## NO ISSUES FOUND":                                    Complete,
		"## CHECKPOINT REACHED\n### Completed Tasks\n":          Checkpoint,
		"## TASK COMPLETE\n## TASK BLOCKED: no key\n":           Blocked,
		"## TASK BLOCKED\n## Self-Check: PASSED\n":              Blocked,
		"## GAPS FOUND":                                         Faults,
		`{"type":"result","result":"Hi\n## TASK COMPLETE"}`:     Complete,
		`{"item":{"type":"agent_message","text":"## BLOCKED"}}`: Blocked,
		`{"item":{"type":"reasoning","text":"## BLOCKED"}}`:     Silent,
		"## TASK INCOMPLETE":                                    Silent,
		"## TASK NOT COMPLETE":                                  Silent,
		"## Steps to complete":                                  Silent,
		"I will print ## TASK COMPLETE soon":                    Silent,
		"> ## TASK COMPLETE":                                    Silent,
	} {
		if got := read(output).Kind; got != want {
			t.Errorf("%q: got %q, want %q", output, got, want)
		}
	}
}

func TestQuestion(t *testing.T) {
	for body, want := range map[string]string{
		"Next: the tests":                                "",
		"Awaiting: nothing":                              "",
		"Nothing needs a decision":                       "",
		"Status: awaiting user decision":                 "Status: awaiting user decision",
		"### Awaiting\n\nNone - a fresh agent can go on": "",
		"**Awaiting:** Red or green?":                    "Red or green?",
		"### Awaiting\n\nPick one\n\n### Notes\nx":       "Pick one",
		"**Type:** human-verify":                         "**Type:** human-verify",
		"Awaiting a decision on the schema":              "Awaiting a decision on the schema",
	} {
		if got := read("## CHECKPOINT REACHED\n", body).Question(); got != want {
			t.Errorf("%q: got %q, want %q", body, got, want)
		}
	}
}

func TestPoints(t *testing.T) {
	if got := read("## GAPS FOUND\nTwo:\n1. one\n   - more\n- two\n").Points(); !slices.Equal(got, []string{"one\n- more", "two"}) {
		t.Errorf("got %q", got)
	}
}

func TestFloodIsBounded(t *testing.T) {
	var r Reader
	flood := []byte(strings.Repeat("x", 1<<20))
	for _, part := range [][]byte{flood, flood, []byte("\n## TASK COM"), []byte("PLETE\n"), flood, []byte("\n"), flood} {
		_, _ = r.Write(part)
	}
	if got := r.Reply(); got.Kind != Complete || len(got.Body) > MaxBody || len(got.Text) > MaxText || cap(r.line)+cap(r.text)+cap(r.body) > 1<<20 {
		t.Errorf("%q, with %d bytes held", got.Kind, cap(r.line)+cap(r.text)+cap(r.body))
	}
}

func FuzzReader(f *testing.F) {
	f.Add("## CHECKPOINT REACHED\n### Awaiting\n- x", 7)
	f.Add("one\ntwo\nthree\n## COMPLETE\nfour\n", 16)
	f.Add(`{"result":"## NO GAPS FOUND"}`, 3)
	f.Fuzz(func(t *testing.T, output string, cut int) {
		cut = min(max(cut, 0), len(output))
		whole := read(output)
		if split := read(output[:cut], output[cut:]); split != whole {
			t.Errorf("in one write %+v, in two %+v", whole, split)
		}
		_, _, _ = whole.Question(), whole.NoChange(), whole.Points()
	})
}
